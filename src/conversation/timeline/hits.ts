import type { Conversation } from '../model/conversation.js';
import type { Matches } from '../search/search.js';
import type { StepWeight } from './track.js';

/** A search's matches at one moment. Tracks remember what `isHit` said, so more matches need a new one. */
export interface Hits {
  found?: Matches;
  count?: number;
  isHit?: StepWeight;
  /** The streams with a match. */
  hitStreams: Set<number>;
}

export const NO_SEARCH: Hits = { hitStreams: new Set() };

/** Returns `before` if nothing more has been found since. */
export function hitsOf({ stepCount, steps }: Conversation, found: Matches | undefined, before: Hits): Hits {
  if (!found) return NO_SEARCH;
  if (found === before.found && found.count === before.count) return before;
  const hitStreams = new Set<number>();
  for (let step = 0; step < stepCount; step++) if (found.has(step)) hitStreams.add(steps.stream[step]);
  return { found, count: found.count, hitStreams, isHit: (step) => +found.has(step) };
}
