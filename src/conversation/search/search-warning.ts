import type { Locale } from '../../text/locale.js';
import type { Matches } from './search.js';

/** What to tell the reader beside the matches, if the search could not be done in full. */
export function searchWarning({ msg }: Locale, matches?: Matches): string | undefined {
  return matches?.lacksParsers
    ? msg('A script for search could not be loaded, so some matches may be missing or wrong. Reload the page.')
    : undefined;
}
