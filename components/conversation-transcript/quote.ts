// A transcript as a quote: all its rows are in the page, so it is as tall as they are and has no scroll box.
import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { TranscriptRow } from '../../src/conversation/transcript/rows.js';
import type { RowContext } from './context.js';
import { renderRow } from './row-views.js';

/** A quote shows this many rows at first, and that many more on each click. */
export const QUOTE_PAGE_ROWS = 60;

export function renderQuote(
  context: RowContext,
  rows: readonly TranscriptRow[],
  maxRows: number,
  showMore: () => void,
) {
  const { msg } = context.locale;
  return html`<div class="quoted" role="list" aria-label=${msg('Steps')}>
      ${repeat(
        rows.slice(0, maxRows),
        (row) => row,
        (row) => html`<div class="row" role="listitem">${renderRow(context, row)}</div>`,
      )}
    </div>
    ${rows.length > maxRows ? html`<button class="quote-more" @click=${showMore}>${msg('Show more')}</button>` : nothing}`;
}
