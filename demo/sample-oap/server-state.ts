import type { StoredConversation } from './conversations/index.js';
import type { MetricStore } from './metrics/store.js';
import type { ServerZone } from './server-zone.js';

/** In days, as `getMetricsTTL` gives it. -1 means that there is no cold stage. */
export interface Retention {
  metadata: number;
  minute: number;
  hour: number;
  day: number;
  coldMinute: number;
  coldHour: number;
  coldDay: number;
}

/** All that the routes read. */
export interface ServerState {
  version: string;
  isAtLeast: (release: string) => boolean;
  now: () => number;
  zone: ServerZone;
  retention: Retention;
  maxComplexity: number;
  hasConversationModule: boolean;
  metricErrors: Map<string, string>;
  readonly store: MetricStore;
  readonly conversations: StoredConversation[];
}
