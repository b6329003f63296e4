import type { Conversation } from '../model/conversation.js';
import type { Matches } from '../search/search.js';
import type { StepWeight } from './track.js';

/** A search's matches at one moment. Tracks cache what `isMatch` returned, so more matches need a new snapshot. */
export interface MatchSnapshot {
  found?: Matches;
  count?: number;
  isMatch?: StepWeight;
  /** The streams with a match. */
  streamsWithMatch: Set<number>;
}

export const NO_SEARCH: MatchSnapshot = { streamsWithMatch: new Set() };

/** Returns `before` if nothing more has been found since. */
export function snapshotMatches(
  { stepCount, steps }: Conversation,
  found: Matches | undefined,
  before: MatchSnapshot,
): MatchSnapshot {
  if (!found) return NO_SEARCH;
  if (found === before.found && found.count === before.count) return before;
  const streamsWithMatch = new Set<number>();
  for (let step = 0; step < stepCount; step++) if (found.has(step)) streamsWithMatch.add(steps.stream[step]);
  return { found, count: found.count, streamsWithMatch, isMatch: (step) => +found.has(step) };
}
