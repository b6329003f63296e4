import { valueInPieces } from '../../src/conversation/content/long-json.js';
import type { Locale } from '../../src/text/locale.js';
import { pagedText, type PagedTextOptions } from '../shared/conversation/content/paged-text.js';

/** The JSON of a record that is too large to write out in one go. */
export const largeRecord = (locale: Locale, record: object, draw: PagedTextOptions['draw']) =>
  pagedText({ locale, subject: [record], read: () => valueInPieces(record), draw });
