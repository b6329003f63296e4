import { Refused } from './refusal.js';

/** The largest batch that the widgets send is about a third of this. */
export const MAX_QUERY_BYTES = 512 * 1024;
const MAX_GROWTH = 16;
/** Lets a short query use fragments freely. */
const FREE_BYTES = 32 * 1024;

/**
 * Fragments and variables repeat their text wherever they are used, so a small query can spell out a huge one.
 * Call the result with the size of each part before keeping it: it refuses once they outgrow the body they came in.
 */
export function sizeBudget(bodyBytes: number): (bytes: number) => void {
  const limitBytes = Math.min(MAX_QUERY_BYTES, FREE_BYTES + MAX_GROWTH * bodyBytes);
  let spentBytes = 0;
  return (bytes) => {
    spentBytes += bytes;
    if (spentBytes > limitBytes)
      throw new Refused('query', 'The query is too large once its fragments and variables are written out.', 413);
  };
}
