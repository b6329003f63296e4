import { hasErrorCode } from '../widget-error.js';

/**
 * Runs a query whose range is widened by `margin` hours or days at each end. OAP tells only today's UTC offset, so it
 * reads a time from before a daylight-saving change an hour off, and the margin keeps the wanted range covered.
 *
 * OAP also refuses a time in the hour that daylight saving skips. Then the query runs again with a margin of 2, which
 * moves that end out of the skipped hour.
 */
export function withDaylightSavingMargin<T>(query: (margin: number) => Promise<T>): Promise<T> {
  return query(1).catch((error: unknown) => {
    if (hasErrorCode(error, 'bad-duration')) return query(2);
    throw error;
  });
}
