import { css } from 'lit';
import { sparklineStyles } from '../chart/sparkline.js';
import { widgetStyles } from '../ui/styles.js';
import { tableStyles } from './styles.js';

const filtersAndNotes = css`
  .subheading,
  .notes {
    font-size: 0.92em;
  }
  .subheading {
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .filters {
    display: flex;
    flex: none;
    gap: 6px;
    padding: 2px var(--_inset) 8px;
  }
  .filters > * {
    flex: 0 1 18em;
    min-width: 0;
  }
  .filters > :only-child {
    flex-basis: 22em;
  }
  .search {
    position: relative;
  }
  .search > .icon {
    position: absolute;
    inset-inline-start: 7px;
    top: calc(50% - 7px);
    width: 14px;
    height: 14px;
    color: var(--_muted);
    pointer-events: none;
  }
  .search > input {
    width: 100%;
    padding-inline-start: 26px;
    text-overflow: ellipsis;
  }
  .notes {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    margin: 0;
    padding: 5px var(--_inset) 6px;
    border-top: 1px solid var(--_grid);
  }
  .notes > span {
    flex: 1;
  }
  .notes:has(.info[aria-expanded='false']) .reason {
    display: none;
  }
  .danger {
    color: var(--_danger);
  }
  .warning {
    color: var(--_warning);
  }
`;

const rankingCells = css`
  .unread {
    display: inline-flex;
    align-items: center;
    gap: 4px;
  }
  .bar {
    display: inline-block;
    min-width: 2px;
    height: 0.6em;
    border-radius: 2px;
    background: var(--_accent);
    opacity: 0.75;
    forced-color-adjust: none;
  }
`;

export const listStyles = [widgetStyles, tableStyles, filtersAndNotes];
export const rankingStyles = [listStyles, rankingCells, sparklineStyles];
