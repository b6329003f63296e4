import type { TimeRange } from '../time/range.js';
import { withMargin } from '../time/skipped-hour.js';
import { DAY_MS, floorWall, HOUR_MS } from '../time/zone.js';
import { WidgetError } from '../widget-error.js';
import type { Demand, OapClient } from './client.js';
import { toDuration, type Duration } from './duration.js';
import { notOap } from './errors.js';
import type { Server } from './server.js';

/** The most that OAP reads by default. It counts rounds, not rows, and does not say when it cut the list. */
export const MAX_ROUNDS = 10_000;
/** OAP does not say how long it keeps conversations, so this is further back than any retention. */
export const LONGEST_RETENTION_MS = 3650 * DAY_MS;

export interface ConversationRow {
  conversation: string;
  serviceInstanceId: string;
  serviceInstanceName: string;
  title: string | null;
  round: number;
  talks: number;
  steps: number;
  streams: number;
  segments: number;
  unresolved: number;
  changes: number | null;
  linesAdded: number | null;
  linesRemoved: number | null;
  llmCalls: number | null;
  subagents: number | null;
  bashRuns: number | null;
  from: number;
  to: number;
}

export interface ConversationFilter {
  service: string;
  instance?: string;
  conversation?: string;
  limit?: number;
  coldStage?: boolean;
}

const SELECTION =
  '{errorReason conversations{conversation serviceInstanceId serviceInstanceName title round talks steps streams ' +
  'segments unresolved changes linesAdded linesRemoved llmCalls subagents bashRuns from to}}';

/**
 * Conversations with a round stamped inside the window or just outside it, newest activity first.
 * @param window No longer than `WINDOW_MS`: see `windowsOf`.
 */
export function listConversations(
  client: OapClient,
  { offsetMinutes }: Server,
  filter: ConversationFilter,
  window: TimeRange,
  ask: Demand,
  lane?: string,
): Promise<ConversationRow[]> {
  // The margin covers a daylight-saving change, and whole hours let lists made moments apart share an answer.
  return withMargin((hours) => {
    const startMs = floorWall(window.fromMs, HOUR_MS) - hours * HOUR_MS;
    const endMs = floorWall(window.toMs, HOUR_MS) + (hours + 1) * HOUR_MS;
    return askForRows(client, filter, toDuration(startMs, endMs, 'SECOND', offsetMinutes, filter.coldStage), ask, lane);
  });
}

async function askForRows(
  client: OapClient,
  { service: serviceName, instance, conversation, limit = MAX_ROUNDS }: ConversationFilter,
  duration: Duration,
  ask: Demand,
  lane?: string,
): Promise<ConversationRow[]> {
  const condition = {
    service: { serviceName },
    instance: instance ? { serviceName, instanceName: instance } : undefined,
    conversation,
    limit,
  };
  const answer = await client.ask<{ errorReason: string | null; conversations: ConversationRow[] } | null>(
    {
      field: 'listConversations',
      args: { condition: ['ConversationListCondition!', condition], duration: ['Duration!', duration] },
      selection: SELECTION,
    },
    ask,
    // It travels alone: it can be slow, and an OAP or a gateway without it refuses the whole request.
    lane ?? JSON.stringify([condition, duration]),
  );
  if (answer?.errorReason) {
    throw new WidgetError('conversations-off', ({ msg }) =>
      msg('Conversations are switched off in this OAP. Enable its ai-agent-conversation module.'),
    );
  }
  if (!Array.isArray(answer?.conversations)) throw notOap();
  return answer.conversations;
}
