// What the explorer can start to load a conversation without: the dividers, the file button and the side list.
import { css } from 'lit';

export { ItemList } from '../conversation-list/item-list.js';
export { FileOpener } from './file-opener.js';
export { Panes } from './panes.js';
export { fetchViewCode } from './view-code.js';

export const styles = css`
  /* It lies in the gap between two panes, and takes no room of its own. */
  .divider {
    position: relative;
    z-index: 1;
    flex: 0 0 var(--_grip);
    margin: 0 calc((var(--_grip) + var(--_gap)) / -2);
    background: linear-gradient(var(--_line) 0 0) center / 2px 28px no-repeat;
    cursor: col-resize;
    touch-action: none;
    -webkit-user-select: none;
    --_grip: max(var(--_gap), 8px);
    --_line: var(--_border);
  }
  .divider.for-timeline {
    margin: calc((var(--_grip) + var(--_gap)) / -2) 0;
    background-size: 28px 2px;
    cursor: row-resize;
  }
  .divider:is(:hover, :focus-visible) {
    --_line: var(--_accent);
  }
  .divider:is(:hover, :focus-visible, .frameless *) {
    background-size: 2px 100%;
  }
  .divider.for-timeline:is(:hover, :focus-visible, .frameless *) {
    background-size: 100% 2px;
  }
  .toggle[aria-expanded='false'] .icon {
    stroke-dasharray: 1 2.4;
  }
  .no-list.open > .panes > :is(.for-list, [part='list']):not(.listing *),
  .no-timeline :is(.divider.for-timeline, [part='timeline']) {
    display: none;
  }
  .drop-zone {
    position: absolute;
    inset: 0;
    z-index: 2;
    display: grid;
    place-content: center;
    padding: 16px;
    border: 2px dashed var(--_accent);
    border-radius: var(--oap-radius, 6px);
    background: color-mix(in srgb, var(--_surface) 92%, transparent);
    color: var(--_accent);
    font-size: 1.25em;
    text-align: center;
    pointer-events: none;
  }
  @container explorer (width >= 720px) {
    .no-side :is(.divider.for-side, .side) {
      display: none;
    }
    .no-side .sides [aria-pressed='true'] {
      background: none;
      color: inherit;
    }
  }
  @container explorer (width < 720px) {
    .open .open-file span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
      white-space: nowrap;
    }
  }
`;
