import { css } from 'lit';

export const insightsStyles = css`
  .insights {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  .totals {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 2px 8px;
    margin: 2px 12px 8px;
  }
  /* The figures stay in line when a label takes two rows. */
  .totals > div {
    display: grid;
    grid-row: span 3;
    grid-template-rows: subgrid;
    align-items: end;
    gap: 0;
    overflow-wrap: anywhere;
  }
  .totals dt,
  .totals .aside {
    font-size: 0.9em;
    font-weight: 400;
  }
  .totals dd {
    margin: 0;
    font-size: 1.25em;
    font-weight: 600;
    line-height: 1.25;
  }
  .totals.priced {
    grid-template-columns: repeat(4, minmax(0, 1fr));
  }
  .priced > :first-child {
    grid-column: span 2;
  }
  .remarks,
  .ledger {
    font-size: 0.9em;
  }
  .ledger {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
  }
  .remarks {
    flex: none;
    margin: 0;
    padding: 5px 12px 6px;
    border-top: 1px solid var(--_grid);
  }
  .ledger,
  .no-usage {
    margin: 0 12px 8px;
  }
  .findings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 21em), 1fr));
    gap: 6px 8px;
    margin: 0 12px 6px;
  }
  .finding {
    gap: 8px;
    padding: 4px 6px 4px 10px;
    border-color: color-mix(in srgb, var(--_warning) 35%, transparent);
    background: color-mix(in srgb, var(--_warning) 7%, transparent);
    text-align: start;
  }
  .finding > :first-child {
    color: var(--_warning);
  }
  .finding > :last-child:dir(rtl) {
    scale: -1 1;
  }
  .finding-text {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, auto);
    justify-items: start;
    min-width: 0;
  }
  .finding strong {
    font-weight: 600;
  }
  .view {
    display: flex;
    flex: 1 0 15em;
    flex-direction: column;
    min-height: 0;
  }
  .view:has(.plot, .detail) {
    flex-basis: 24em;
  }
  .view .table {
    min-height: 4.8em;
  }
  .toolbar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    min-height: 38px;
    padding: 6px 12px;
    flex: none;
  }
  .toolbar select {
    max-width: min(100%, 32em);
    /* Otherwise every option is measured, and there can be a thousand subagents. */
    field-sizing: content;
    text-overflow: ellipsis;
  }
  .key {
    margin-inline-start: 8px;
    padding-inline-start: 6px;
    border-inline-start: 1px dashed;
    line-height: 1.1;
  }
  .key.rewrite {
    border-inline-start: 2px solid var(--_warning);
  }
  .split {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .split .plot {
    min-height: 6em;
    margin: 0 8px 4px;
  }
  .share {
    display: grid;
    grid-template-columns: 1fr 4.6em;
    align-items: center;
  }
  .bar i {
    display: block;
    height: 8px;
    border-radius: 2px;
    background: var(--_accent);
  }
  .failed {
    color: var(--_danger);
    font-weight: 600;
  }
  .detail {
    flex: 1.6;
    min-width: 0;
    min-height: 0;
    padding: 8px 12px;
    overflow: auto;
    border-top: 1px solid var(--_border);
    scrollbar-width: thin;
  }
  .detail > p {
    margin: 0 0 4px;
  }
  @container widget (width < 400px) {
    .totals.priced {
      grid-template-columns: repeat(3, minmax(0, 1fr));
    }
    .priced > :first-child {
      grid-column: 1 / -1;
    }
    .toolbar .aside {
      display: none;
    }
  }
  @container widget (width >= 600px) {
    .totals {
      grid-template-columns: repeat(6, minmax(0, 1fr));
    }
    .totals.priced {
      grid-template-columns: max-content repeat(6, minmax(0, 1fr));
    }
    .priced > :first-child {
      grid-column: auto;
      padding-inline-end: 12px;
    }
    .totals dd:not(.aside) {
      font-size: 1.55em;
    }
  }
  @container widget (width >= 900px) {
    .split {
      flex-direction: row;
    }
    .split .plot {
      flex-grow: 1.3;
    }
    .detail {
      flex-grow: 1;
      border-inline-start: 1px solid var(--_border);
    }
    .view:has(.plot, .detail) {
      flex-basis: 15em;
    }
  }
  @media (forced-colors: active) {
    .bar i {
      background: CanvasText;
    }
  }
`;
