import { Refused } from '../access/refusal.js';

/** The largest batch that the widgets send is about a third of this. */
export const MAX_QUERY_BYTES = 512 * 1024;
const MAX_GROWTH = 16;
/** Lets a short query use fragments freely. */
const FREE_BYTES = 32 * 1024;

/**
 * Fragments and variables repeat their text wherever they are used, so a small query can spell out a huge one.
 * Call the result with the size of each piece of text that is spelled out: it throws once the total is too large
 * for a request of `bodyBytes`.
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
