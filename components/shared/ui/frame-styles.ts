import { css, unsafeCSS } from 'lit';
import { THEME_COLORS } from '../../../src/plot/theme-colors.js';

const { light, dark } = THEME_COLORS;

/**
 * The theme's tokens. Hosts set the public `--oap-*` properties on any ancestor; widgets read the `--_*` ones,
 * which hold colours that a canvas can use too.
 */
export const tokens = css`
  /* These two do nothing to HTML. They turn the host's colours, however written, into ones that a script can read. */
  :host {
    stop-color: var(--oap-text-color);
    flood-color: var(--oap-background);
  }
  .frame {
    --_text: var(--oap-text-color, ${unsafeCSS(light.text)});
    /* It has no value unless the host sets a text colour. */
    --_host-muted: color-mix(in srgb, var(--oap-text-color) 74%, var(--_surface));
    --_muted: var(--oap-muted-color, var(--_host-muted, ${unsafeCSS(light.muted)}));
    --_surface: var(--oap-surface-color, ${unsafeCSS(light.surface)});
    --_border: var(--oap-border-color, color-mix(in srgb, var(--_text) 15%, transparent));
    --_grid: var(--oap-grid-color, color-mix(in srgb, var(--_text) 9%, transparent));
    --_tint: color-mix(in srgb, var(--_text) 5%, transparent);
    --_accent: var(--oap-accent-color, ${unsafeCSS(light.accent)});
    --_danger: var(--oap-danger-color, ${unsafeCSS(light.danger)});
    --_warning: var(--oap-warning-color, #855600);
    --_success: var(--oap-success-color, #166c30);
    --_mark: var(--oap-mark-color, #ffe27a);
    --_selected: color-mix(in srgb, var(--_accent) 12%, transparent);
    --_mono: var(--oap-monospace-font, ui-monospace, monospace);
    color-scheme: light;
  }
  .frame.dark {
    --_text: var(--oap-text-color, ${unsafeCSS(dark.text)});
    --_muted: var(--oap-muted-color, var(--_host-muted, ${unsafeCSS(dark.muted)}));
    --_surface: var(--oap-surface-color, ${unsafeCSS(dark.surface)});
    --_accent: var(--oap-accent-color, ${unsafeCSS(dark.accent)});
    --_danger: var(--oap-danger-color, ${unsafeCSS(dark.danger)});
    --_warning: var(--oap-warning-color, #e8b84f);
    --_success: var(--oap-success-color, #66cf82);
    --_mark: var(--oap-mark-color, #6b5410);
    color-scheme: dark;
  }
  .frame.solid {
    --_surface: var(--oap-surface-color, var(--oap-background));
  }
`;

/** The box, its header and its messages. A widget sets `--_height` on `:host` for its default height. */
const frame = css`
  :host {
    display: block;
    position: relative;
    min-width: 0;
    /* The content never sizes the box, so charts cannot grow without end; the host's height wins when given. */
    contain: size;
    contain-intrinsic-size: 640px var(--oap-height, var(--_height));
    --_height: 300px;
  }
  /* Fills its parent when it is the only child, not counting scripts and styles. */
  :host(:where(:nth-child(1 of :not(script, style, link)):nth-last-child(1 of :not(script, style, link)))) {
    height: 100%;
  }
  :host([hidden]),
  :host(:state(collapsed)),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  .frame {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
    container: widget / inline-size;
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: var(--oap-radius, 6px);
    background: var(--oap-background, none);
    color: var(--oap-text-color, inherit);
    font-size: var(--oap-font-size, 13px);
    font-style: normal;
    font-weight: 400;
    line-height: 1.45;
    letter-spacing: normal;
    text-align: start;
    text-transform: none;
    white-space: normal;
    /* The space between the frame and text beside it. */
    --_inset: 12px;
  }
  .frameless {
    border: 0;
    border-radius: 0;
    --_inset: 0px;
  }
  .frameless > .header {
    padding: 0 0 4px;
  }
  .frame.own-background {
    background: var(--oap-background, var(--_surface));
    color: var(--_text);
  }
  .header {
    display: flex;
    flex: none;
    align-items: flex-start;
    gap: 8px;
    padding: 8px 8px 4px 12px;
  }
  .titles {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 8px;
    min-width: 0;
    padding-top: 2px;
  }
  .heading {
    font-size: 1.08em;
    font-weight: 600;
  }
  .actions {
    display: flex;
    align-items: center;
    gap: 2px;
    min-height: 26px;
  }
  .body {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .message {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: safe center;
    gap: 8px;
    min-height: 0;
    padding: 8px 20px 20px;
    overflow: auto;
    color: var(--_muted);
    text-align: center;
  }
  .message p {
    max-width: 56ch;
    margin: 0;
    overflow-wrap: anywhere;
  }
  .message.failure {
    color: inherit;
  }
  .failure > .icon,
  .stale {
    color: var(--_danger);
  }
  .stale {
    display: flex;
    padding: 5px;
  }
  button.info,
  button.opens-menu {
    padding: 4px;
    border-color: transparent;
    color: var(--_muted);
  }
  .info[aria-expanded='true'] {
    background: var(--_selected);
    color: var(--_accent);
  }
  .message.banner {
    flex: none;
    flex-direction: row;
    gap: 6px;
    max-height: 60%;
    margin: 2px 8px 6px;
    padding: 5px 8px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--_danger) 10%, transparent);
    text-align: start;
  }
  .banner p {
    flex: 1;
    max-width: none;
  }
  .brief .info {
    vertical-align: middle;
  }
  .brief:has([aria-expanded='false']) + .cause,
  .banner .info {
    display: none;
  }
  @container widget (max-width: 640px) {
    .banner .info {
      display: flex;
    }
    /* Still read aloud. */
    .banner:has([aria-expanded='false']) .cause {
      position: absolute;
      width: 1px;
      height: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
    .banner:has([aria-expanded='true']) {
      flex-wrap: wrap;
      justify-content: end;
    }
    .banner:has([aria-expanded='true']) p {
      flex-basis: 100%;
      order: 1;
    }
    .banner > .icon {
      margin-inline-end: auto;
    }
    .banner strong {
      font-weight: 400;
    }
  }
  .spinner {
    flex: none;
    width: 16px;
    height: 16px;
    border: 2px solid var(--_border);
    border-top-color: var(--_accent);
    border-radius: 50%;
    /* It starts late: most waits are over by then, and spinning makes the browser draw every frame. */
    animation: spin 0.9s linear 0.4s infinite;
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  @media print {
    /* Bars and swatches are backgrounds, which browsers leave out by default. */
    .frame {
      print-color-adjust: exact;
    }
    /* Printing drops a dark page's background, which would leave a canvas's light colours on white. */
    .frame.dark {
      background: var(--_surface);
      color: var(--_text);
    }
    /* Makes Chromium print a bitmap. As vectors, the cleared parts of a canvas come out white. */
    .dark canvas {
      image-rendering: pixelated;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    * {
      animation: none !important;
      transition: none !important;
    }
  }
`;

/** Plain controls, icons and text. */
export const basics = css`
  button,
  input,
  select {
    min-height: 26px;
    padding: 2px 8px;
    border: 1px solid var(--_border);
    border-radius: 4px;
    background: none;
    color: inherit;
    font: inherit;
  }
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 5px;
    cursor: pointer;
  }
  button:hover {
    background: var(--_tint);
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .muted {
    color: var(--_muted);
  }
  .ellipsis {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`;

/** All that a widget with no controls of its own needs. */
export const frameStyles = [tokens, frame, basics];
