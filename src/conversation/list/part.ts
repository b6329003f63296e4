import type { ConversationRow } from '../../oap/conversation-list.js';
import type { Listing } from './listing.js';

/**
 * The excerpt that holds what a row's figures count. An end is empty where the range cuts nothing off, and a range
 * that reaches the present leaves a live conversation open at its end.
 */
export function partInRange(
  { from, to }: ConversationRow,
  { range: { fromMs, toMs }, nowMs }: Pick<Listing, 'range' | 'nowMs'>,
): { since: string; until: string } {
  // A conversation with no timed step has 0 for its times.
  const overlaps = from > 0 && from < toMs && to >= fromMs;
  return {
    since: overlaps && from < fromMs ? new Date(fromMs).toISOString() : '',
    until: overlaps && to >= toMs && toMs < nowMs ? new Date(toMs).toISOString() : '',
  };
}
