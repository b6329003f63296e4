import { css } from 'lit';

export const chartStyles = css`
  :host {
    --_height: 280px;
  }
  .actions button {
    font-size: 0.92em;
  }
  .actions .worded {
    padding-inline: 7px;
  }
  /* The title gets the room. */
  @container widget (max-width: 520px) {
    .actions .worded {
      padding-inline: 4px;
    }
    .actions .worded span {
      display: none;
    }
    .log::after {
      content: 'log';
    }
  }
  .chart {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding: 0 6px 6px;
  }
  .legend {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-content: flex-start;
    gap: 0 2px;
    /* Half a row shows, as a sign that there are more. */
    max-height: min(84px, 40%);
    overflow: auto;
    font-size: 0.92em;
    scrollbar-width: thin;
  }
  .legend button {
    justify-content: flex-start;
    max-width: 100%;
    min-height: 24px;
    padding: 0 5px;
    border: 0;
    background: none;
    color: inherit;
  }
  .legend button:hover {
    background: var(--_tint);
  }
  /* Only the name gives way: 477万 could otherwise break before its 万. */
  .legend button > :not(bdi) {
    flex: none;
    white-space: nowrap;
  }
  .legend b {
    margin-inline-start: auto;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  .legend [aria-pressed='false'] {
    color: var(--_muted);
  }
  .legend [aria-pressed='false'] bdi {
    text-decoration: line-through;
  }
  .legend [aria-pressed='false'] .swatch {
    opacity: 0.3;
  }
  @container widget (min-width: 560px) {
    .chart.crowded {
      flex-direction: row;
      gap: 4px;
    }
    .crowded .legend {
      flex-flow: column;
      max-width: 36%;
      max-height: none;
      margin-top: 4px;
    }
  }
  .chart .table {
    min-width: 0;
    margin-bottom: 4px;
  }
`;
