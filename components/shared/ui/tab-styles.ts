import { css } from 'lit';

/** A row of buttons that choose what shows below. Too narrow for one row, they take even rows of three. */
export const tabStyles = css`
  .tabs {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    padding: 0 4px;
    border-bottom: 1px solid var(--_border);
  }
  .tabs button {
    min-height: 30px;
    margin-bottom: -1px;
    padding: 2px 8px 0;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 4px 4px 0 0;
    color: var(--_muted);
  }
  .tabs button:is([aria-selected='true'], [aria-pressed='true']) {
    border-color: var(--_accent);
    background: none;
    color: inherit;
  }
  .tabs .count {
    min-width: 1.45em;
    padding: 0 4px;
    border-radius: 1em;
    background: var(--_selected);
    color: var(--_text);
    font-size: 0.85em;
  }
  @container widget (width < 500px) {
    .tabs {
      display: grid;
      grid-template-columns: repeat(3, auto);
    }
    .tabs button {
      min-height: 26px;
      padding-inline: 4px;
    }
  }
  @media (forced-colors: active) {
    .tabs button:not([aria-selected='true'], [aria-pressed='true']) {
      border-color: Canvas;
    }
  }
`;
