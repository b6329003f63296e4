import { css } from 'lit';
import { frameStyles } from './frame-styles.js';

/** The states of controls, search hits and the header's progress. */
export const controlStyles = css`
  .progress {
    display: flex;
    align-items: center;
    gap: 6px;
    max-width: 40%;
    min-height: 26px;
    font-variant-numeric: tabular-nums;
  }
  /* WebKit's own look ignores our size and colours. The arrow is a gradient, since a page's policy may forbid images. */
  select {
    appearance: none;
    padding-inline-end: 22px;
    background: conic-gradient(from -45deg at bottom, currentColor 90deg, transparent 0) right 8px center / 9px 5px
      no-repeat;
  }
  select:dir(rtl) {
    background-position-x: 8px;
  }
  option {
    background: var(--_surface);
    color: var(--_text);
  }
  ::placeholder {
    color: var(--_muted);
  }
  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
  button.quiet {
    min-width: 26px;
    padding: 2px 4px;
    border-color: transparent;
    color: var(--_muted);
  }
  button[aria-pressed='true'] {
    background: var(--_selected);
    color: var(--_accent);
  }
  mark {
    background: var(--_mark);
    color: var(--_text);
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media (forced-colors: active) {
    select {
      appearance: auto;
    }
    button[aria-pressed='true'] {
      border-color: Highlight;
    }
  }
`;

export const widgetStyles = [...frameStyles, controlStyles];
