import { css } from 'lit';
import { nameStyles } from '../ui/names.js';

export const tableStyles = css`
  ${nameStyles}
  .table {
    --_cover: var(--oap-background, var(--_surface));
    flex: 1;
    min-height: 0;
    overflow: auto;
    overflow-anchor: none;
    scrollbar-width: thin;
    font-variant-numeric: tabular-nums;
    isolation: isolate;
  }
  .table:focus-visible {
    outline: none;
  }
  .table:focus-visible .active {
    border-radius: 4px;
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .table > div {
    position: relative;
    min-width: var(--_table-width);
  }
  .table > .table-head {
    position: sticky;
    top: 0;
    z-index: 1;
    background: linear-gradient(var(--_tint), var(--_tint)) var(--oap-background, var(--_surface));
    color: var(--_muted);
    font-weight: 500;
  }
  .table-row {
    --_row-tint: transparent;
    display: grid;
    grid-template-columns: var(--_columns);
    height: var(--_row-height);
    padding: 0 4px;
    border-bottom: 1px solid var(--_grid);
    line-height: calc(var(--_row-height) - 1px);
  }
  .table-body > .table-row {
    position: absolute;
    inset-inline: 0;
    contain: strict;
  }
  .table-head > .table-row {
    --_row-tint: var(--_tint);
  }
  .table-body > .table-row:hover {
    --_row-tint: var(--_tint);
    background: var(--_tint);
  }
  .table-row[aria-selected],
  .table-cell.sortable {
    cursor: pointer;
  }
  .table-body > .table-row[aria-selected='true'] {
    --_row-tint: var(--_selected);
    background: var(--_selected);
    box-shadow: inset 3px 0 var(--_accent);
  }
  .table-row[aria-selected='true'] > :first-child {
    font-weight: 600;
  }
  .table-cell {
    position: relative;
    padding: 0 8px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .table-cell.numeric {
    text-align: end;
  }
  /* Scrolled sideways, the first column stays, and covers only a part of the room. */
  .table[data-scrolled] .table-row > :first-child {
    position: sticky;
    inset-inline-start: 0;
    z-index: 1;
    max-width: var(--_pinned-width);
    margin-inline-start: -4px;
    padding-inline-start: 12px;
    border-inline-end: 1px solid var(--_border);
    background: linear-gradient(var(--_row-tint), var(--_row-tint)) var(--_cover);
    box-shadow: 0 0 6px #0002;
  }
  .table-more {
    position: sticky;
    inset-inline-start: calc(var(--_view-width) - 16px);
    z-index: 2;
    display: none;
    align-items: center;
    width: 16px;
    height: var(--_row-height);
    margin-top: calc(-1 * var(--_row-height));
    background: linear-gradient(var(--_selected), var(--_selected)) var(--_cover);
    color: var(--_accent);
    cursor: pointer;
  }
  .table[data-overflows]:not([data-at-end]) .table-more {
    display: flex;
    justify-content: center;
  }
  .table-more:dir(rtl) {
    scale: -1 1;
  }
  .table-head .table-cell {
    display: flex;
    align-items: center;
    gap: 2px;
    -webkit-user-select: none;
  }
  .table-head .numeric {
    flex-direction: row-reverse;
  }
  .table-head .icon {
    width: 12px;
    height: 12px;
    stroke-width: 1.8;
  }
  .table-cell.sortable:hover,
  .table-cell[aria-sort] {
    color: var(--_text);
  }
  @media (forced-colors: active) {
    .table-row[aria-selected='true'] {
      border: 2px solid Highlight;
    }
  }
  /* Paper does not scroll, so the type shrinks until every column fits. */
  @media print {
    .table > div {
      font-size: var(--_paper-font-size);
    }
    .table-cell {
      padding-inline: 0.6em;
    }
    .table-more {
      visibility: hidden;
    }
  }
`;
