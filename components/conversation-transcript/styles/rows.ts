import { css } from 'lit';

export const rowStyles = css`
  .scroller {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    scrollbar-gutter: stable;
    scrollbar-width: thin;
    contain: strict;
    border-top: 1px solid var(--_border);
    /* Whole pixels, so that measured heights add up exactly. */
    line-height: round(1.54em, 1px);
  }
  .canvas {
    position: relative;
    overflow: clip;
  }
  .rows {
    position: absolute;
    inset-inline: 0;
    max-width: 72em;
    margin-inline: auto;
  }
  .row {
    display: flow-root;
    padding-inline: 12px;
  }
  .rows .row {
    position: relative;
    padding-inline-end: 28px;
  }
  .row > .opens-menu {
    position: absolute;
    top: 1px;
    inset-inline-end: 1px;
  }
  .row:not(:hover, :focus-within) > :not(.selected) + .opens-menu {
    opacity: 0;
  }
  .quoted {
    padding-bottom: 10px;
    line-height: round(1.54em, 1px);
  }
  .quoted .row:first-child .talk {
    padding-top: 2px;
  }
  .quoted .full {
    max-height: none;
  }
  .quote-more {
    align-self: center;
    margin-bottom: 10px;
  }
  .no-rows {
    margin: 32px 12px;
    text-align: center;
  }
  .head,
  .stream-link,
  .opener {
    display: flex;
    justify-content: flex-start;
    gap: 6px;
    max-width: 100%;
    text-align: start;
  }
  .head:not(.stream-link) {
    border-color: transparent;
  }
  .name {
    font-weight: 600;
  }
  .summary {
    flex: 1 1 0;
    min-width: 0;
    color: var(--_muted);
    text-align: match-parent;
  }
  .summary.code {
    font-family: var(--_mono);
    font-size: 0.92em;
  }
  .work .line bdi {
    align-self: baseline;
  }
  .facts {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
    min-width: 0;
  }
  .fact {
    color: var(--_muted);
    font-size: 0.92em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .forward {
    display: flex;
    color: var(--_muted);
  }
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
    max-width: 14em;
    padding: 0 7px;
    overflow: hidden;
    border: 1px solid transparent;
    border-radius: 9px;
    background: color-mix(in srgb, currentColor 7%, transparent);
    font-size: 0.88em;
    line-height: round(1.4em, 1px);
    white-space: nowrap;
  }
  .badge .icon {
    width: 12px;
    height: 12px;
  }
  .badge.warning {
    color: var(--_warning);
  }
  .badge.hit {
    background: var(--_mark);
    color: var(--_text);
  }
  .badge.danger,
  .failed .head > :is(.icon, .name) {
    color: var(--_danger);
  }

  .talk {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 10px;
    padding-block: 14px 4px;
  }
  .talk button {
    max-width: 100%;
  }
  .rule,
  .reset .summary {
    flex: 1;
    border-top: 1px solid var(--_grid);
  }

  .speech {
    margin-block: 3px;
    padding: 2px 4px 8px;
    border: 1px solid transparent;
    border-radius: 8px;
  }
  .speech.input {
    background: color-mix(in srgb, var(--_accent) 8%, transparent);
  }
  .speech.notice {
    border: 1px dashed var(--_muted);
  }
  .speech.notice.failed {
    border-color: var(--_danger);
  }
  .speech.selected {
    border-color: var(--_accent);
    box-shadow: 0 0 0 1px var(--_accent);
  }
  .byline {
    display: flex;
    justify-content: space-between;
  }
  .byline .head {
    flex: initial;
    padding-inline: 3px;
  }
  .input .head > .icon {
    color: var(--_accent);
  }
  .reply .head > .icon {
    color: var(--_magenta);
  }
  .said {
    min-width: 0;
    padding-inline: 26px 8px;
  }
  .byline .copy {
    -webkit-user-select: none;
    font-size: 0.92em;
  }
  @media (hover: hover) {
    .speech:not(:hover, :focus-within) .copy {
      opacity: 0;
    }
  }

  .fold {
    width: 100%;
    margin-block: 2px;
    padding: 4px 8px;
    border-radius: 6px;
  }
  .fold .name {
    font-weight: 500;
  }
  .fold[aria-expanded='true'] .icon {
    rotate: 90deg;
  }
  .fold[aria-expanded='true'] .badge .icon {
    rotate: none;
  }
  .step.work {
    margin-inline-start: 16px;
    padding-inline-start: 4px;
    border-inline-start: 2px solid var(--_border);
  }
  .step.failed {
    border-color: var(--_danger);
  }
  .step.selected {
    border-color: var(--_accent);
  }
  .step.selected > .line,
  .remark.selected {
    background: var(--_selected);
  }
  .line {
    width: 100%;
    padding: 3px 6px;
  }
  .line > .icon,
  .aside .name {
    color: var(--_muted);
  }
  .line .name {
    flex: 0 1 auto;
    max-width: 60%;
  }
  .aside .name {
    font-weight: 500;
  }
  .reset {
    padding-block: 6px;
  }
  .reset .line > :is(.icon, .name) {
    color: var(--_warning);
  }
  .reset .summary {
    border-top: 1px dashed var(--_warning);
  }
  .remark {
    display: flex;
    align-items: flex-start;
  }
  .remark .head {
    padding: 5px 6px;
  }
  .remark .said {
    flex: 1;
    padding: 4px 6px 4px 0;
  }
  .details,
  .excerpt,
  .started {
    padding-inline: 29px 6px;
  }
  .details,
  .started {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    padding-block: 4px 8px;
  }
  .label {
    font-size: 0.92em;
  }
  .details .content-code {
    line-height: round(1.45em, 1px);
  }
  .box {
    padding: 6px 10px;
    border-radius: 6px;
    background: var(--_tint);
  }
  .full {
    position: relative;
    max-height: 24em;
    overflow: auto;
  }

  .failed .box {
    background: color-mix(in srgb, var(--_danger) 7%, transparent);
  }

  .stream-link {
    width: 100%;
    padding: 5px 8px;
    border-radius: 6px;
  }
  .stream-link.head {
    margin-top: 6px;
  }
  .stream-link > .icon {
    color: var(--_accent);
  }
  .stream-text {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
  }
  .opening {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin-top: 10px;
    padding: 8px 12px 10px;
    border-radius: 8px;
    background: var(--_tint);
  }
  .opener .muted {
    flex: 1;
    text-align: match-parent;
  }
  @container widget (width < 440px) {
    .row {
      padding-inline: 6px;
    }
    .said,
    .details,
    .started {
      padding-inline: 6px 4px;
    }
  }
  @media (forced-colors: active) {
    .selected {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
`;
