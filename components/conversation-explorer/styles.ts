import { css } from 'lit';
import { basics, tokens } from '../shared/ui/frame-styles.js';
import { controlStyles } from '../shared/ui/styles.js';

const layout = css`
  :host {
    display: block;
    height: var(--oap-height);
    min-width: 0;
    container: explorer / inline-size;
    contain-intrinsic-inline-size: 960px;
    --_gap: var(--oap-gap, 8px);
  }
  :host(:where(:nth-child(1 of :not(script, style, link)):nth-last-child(1 of :not(script, style, link)))) {
    height: var(--oap-height, 100%);
  }
  :host([hidden]),
  :host(:state(collapsed)),
  [hidden],
  .open:not(.listing) > conversation-list,
  .listing > .views {
    display: none !important;
  }
  /* With no height from the host, the parts take their own; with one they share it, and scroll if it is too small. */
  .frame {
    display: flex;
    flex-direction: column;
    gap: var(--_gap);
    height: 100%;
    overflow: auto;
    color: var(--oap-text-color, inherit);
    font-size: var(--oap-font-size, 13px);
    line-height: 1.45;
    --oap-height: initial;
  }
  .frame conversation-list {
    flex: 1 1 auto;
    height: auto;
    min-height: 240px;
    --_height: 560px;
  }
  .switch {
    align-self: flex-start;
    gap: 2px;
    padding-inline-start: 3px;
  }
  .switch .icon:dir(rtl) {
    scale: -1 1;
  }
  .views,
  .side {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    gap: var(--_gap);
    min-width: 0;
    min-height: 0;
  }
  .views > *,
  .side > :not(.sides) {
    flex: 1 1 auto;
    min-height: 0;
    --_height: 460px;
  }
  .views > * {
    min-height: 380px;
  }
  .views > conversation-timeline {
    min-height: 280px;
    --_height: 400px;
  }
  .sides {
    display: flex;
    flex: none;
    gap: 2px;
    padding: 2px;
    border: 1px solid var(--_border);
    border-radius: var(--oap-radius, 6px);
    background: var(--oap-background, none);
  }
  .own-background :is(.sides, .switch) {
    background: var(--oap-background, var(--_surface));
    color: var(--_text);
  }
  .sides button {
    flex: 1;
    border-color: transparent;
  }
  .sides [aria-pressed='true'] {
    font-weight: 600;
  }
  .side {
    gap: 4px;
  }

  @container explorer (width >= 760px) {
    .views {
      display: grid;
      grid-template: minmax(280px, 5fr) minmax(340px, 6fr) / minmax(0, 6fr) minmax(0, 5fr);
    }
    .views > * {
      min-height: 0;
    }
    conversation-timeline {
      grid-column: 1 / -1;
    }
  }

  @container explorer (width >= 1360px) {
    .open {
      flex-direction: row;
    }
    .frame.open > conversation-list {
      display: block !important;
      flex: 0 0 clamp(340px, 24%, 520px);
    }
    .frame.listing > .views {
      display: grid !important;
    }
    .views {
      flex-basis: 0;
    }
    .switch {
      display: none;
    }
  }
`;

export const explorerStyles = [tokens, basics, controlStyles, layout];
