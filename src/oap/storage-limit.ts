// On Elasticsearch, OAP names one index per date in a URL of limited length. `listConversations` fails past 117 dates
// and `top_n` past 166, sooner with a long namespace. Series and `listInstances` have no such limit.
import type { TimeRange } from '../time/range.js';
import { DAY_MS } from '../time/zone.js';

/**
 * The longest range for one such query. With two days of margin at each end it touches 90 dates, whose index names fit
 * in the URL with a namespace of up to 12 characters.
 */
export const MAX_QUERY_RANGE_MS = 85 * DAY_MS;

/** Splits a range into pieces that every storage accepts, newest first. There is always at least one. */
export function splitForStorage({ fromMs, toMs }: TimeRange): TimeRange[] {
  const length = Math.max(1, Math.ceil((toMs - fromMs) / MAX_QUERY_RANGE_MS));
  return Array.from({ length }, (_, index) => ({
    fromMs: Math.max(fromMs, toMs - (index + 1) * MAX_QUERY_RANGE_MS),
    toMs: toMs - index * MAX_QUERY_RANGE_MS,
  }));
}
