import { html, type TemplateResult } from 'lit';
import type { Cell } from '../../../src/text/csv.js';
import { Deferred } from '../../../src/async/deferred.js';
import type { Locale, Phrase } from '../../../src/text/locale.js';
import { DOWNLOAD, icon } from './icons.js';

const csvWriter = new Deferred(() => import('../../../src/text/csv.js'));

/** File systems take 255 bytes, with the extension and what a browser adds to it. */
const MAX_NAME_BYTES = 200;
/** Some browsers read the blob only after the reader has chosen a folder. */
const KEEP_URL_MS = 60_000;

/** Keeps letters and digits of any script, so that outside text can name neither a folder nor a file type. */
export function safeFileName(name: string, extension: string): string {
  const words = name.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['download'];
  const whole = words.join('-');
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(MAX_NAME_BYTES));
  return `${whole.slice(0, read)}.${extension}`;
}

/** `name` may be outside text; `extension` has no leading dot. */
export function saveBlob(blob: Blob, name: string, extension: string): void {
  const href = URL.createObjectURL(blob);
  // The link is not added to the page, where a host's router would take the click.
  Object.assign(document.createElement('a'), { href, download: safeFileName(name, extension) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

export interface CsvFile {
  /** Without the extension. */
  name: string;
  /** The headings, then the data. */
  rows: Iterable<Cell[]>;
}

export async function saveCsv({ name, rows }: CsvFile): Promise<void> {
  const { toCsv } = await csvWriter.load();
  saveBlob(new Blob([await toCsv(rows)], { type: 'text/csv;charset=utf-8' }), name, 'csv');
}

export const FILE_FAILED: Phrase = ({ msg }) =>
  msg('The file could not be made. Check the connection and reload the page.');

/** The header button that saves a widget's numbers. `makeFile` runs on the click. */
export function csvButton(locale: Locale, makeFile: () => CsvFile): TemplateResult {
  const label = locale.msg('Download CSV');
  const download = async ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLButtonElement;
    button.setCustomValidity('');
    try {
      await saveCsv(makeFile());
    } catch {
      button.setCustomValidity(FILE_FAILED(locale));
      button.reportValidity();
    }
  };
  return html`<button class="quiet csv" title=${label} aria-label=${label} @click=${download}>
    ${icon(DOWNLOAD)}
  </button>`;
}
