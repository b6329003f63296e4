import type { Locale } from '../../text/locale.js';

/** What to tell the reader beside the matches, if the search could not be done in full. */
export function searchWarning({ msg }: Locale, lacksCode: boolean): string | undefined {
  return lacksCode
    ? msg('A script for search could not be loaded, so some matches may be missing or wrong. Reload the page.')
    : undefined;
}
