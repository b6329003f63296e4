// On Elasticsearch, OAP names one index per date in a URL of limited length. `listConversations` fails past 117 dates
// and `top_n` past 166, sooner with a long namespace. Series and `listInstances` have no such limit.
import type { TimeRange } from '../time/range.js';
import { DAY_MS } from '../time/zone.js';

/** With a margin of two days at each end it touches 90 dates, which fit with a namespace of 12 characters. */
export const WINDOW_MS = 85 * DAY_MS;

/** Cuts a range into windows that every storage accepts, newest first. There is always at least one. */
export function windowsOf({ fromMs, toMs }: TimeRange): TimeRange[] {
  const length = Math.max(1, Math.ceil((toMs - fromMs) / WINDOW_MS));
  return Array.from({ length }, (_, index) => ({
    fromMs: Math.max(fromMs, toMs - (index + 1) * WINDOW_MS),
    toMs: toMs - index * WINDOW_MS,
  }));
}
