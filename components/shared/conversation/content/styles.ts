import { css } from 'lit';
import { markdownStyles } from './markdown-styles.js';

/** For every view in this folder. It reads the theme's tokens, so it goes beside `widgetStyles`. */
export const contentStyles = css`
  ${markdownStyles}
  .frame {
    --_magenta: #962a9e;
    --_cyan: #0a6670;
  }
  .frame.dark {
    --_magenta: #e39df0;
    --_cyan: #5fd0da;
  }
  .content-text,
  .diff-code,
  .lazy-block {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  .content-code {
    font-family: var(--_mono);
    font-size: 0.92em;
    font-variant-ligatures: none;
  }
  .lazy-block {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 100lh;
  }

  .ansi-red {
    color: var(--_danger);
  }
  .ansi-green {
    color: var(--_success);
  }
  .ansi-yellow {
    color: var(--_warning);
  }
  .ansi-blue {
    color: var(--_accent);
  }
  .ansi-magenta {
    color: var(--_magenta);
  }
  .ansi-cyan {
    color: var(--_cyan);
  }
  .ansi-dim {
    color: var(--_muted);
  }
  .ansi-bold {
    font-weight: 700;
  }
  .ansi-italic {
    font-style: italic;
  }
  .ansi-underline {
    text-decoration: underline;
  }
  .ansi-strikethrough {
    text-decoration: line-through;
  }
  mark[class] {
    color: var(--_text);
  }

  .content-fields {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 3px 12px;
    align-items: baseline;
    margin: 0;
  }
  .content-fields > div {
    display: contents;
  }
  .content-fields > [data-long] {
    display: block;
    grid-column: 1 / -1;
  }
  .content-fields dt {
    color: var(--_muted);
    overflow-wrap: anywhere;
  }
  .content-fields dd {
    margin: 0;
    overflow-wrap: anywhere;
  }

  .checklist {
    display: grid;
    gap: 3px;
    margin: 0;
    padding: 0;
  }
  .checklist li {
    display: flex;
    gap: 8px;
    overflow-wrap: anywhere;
  }
  .tick {
    flex: none;
    box-sizing: border-box;
    width: 14px;
    height: 14px;
    margin-top: calc((1lh - 14px) / 2);
    border: 1px solid;
    border-radius: 3px;
    color: var(--_muted);
    text-align: center;
  }
  .tick::before {
    display: block;
    font-size: 11px;
    line-height: 12px;
  }
  [data-status='completed'] {
    color: var(--_muted);
  }
  [data-status='completed'] .tick {
    color: var(--_success);
  }
  [data-status='completed'] .tick::before {
    content: '✓';
  }
  [data-status='in_progress'] {
    font-weight: 600;
  }
  [data-status='in_progress'] .tick {
    color: var(--_accent);
  }
  [data-status='in_progress'] .tick::before {
    content: '•';
  }

  .picture {
    justify-self: start;
    max-width: 100%;
    max-height: 32em;
    border: 1px solid var(--_border);
    border-radius: 4px;
    object-fit: contain;
  }
  .placeholder {
    padding: 6px 10px;
    border: 1px dashed var(--_border);
    border-radius: 6px;
  }
  .text-actions {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    margin: -6px -6px 0;
    font-size: 0.92em;
  }

  .content-diff {
    overflow: clip;
    border: 1px solid var(--_border);
    border-radius: 4px;
  }
  .content-fields + .content-diff {
    margin-top: 6px;
  }
  .diff-row {
    display: flex;
    white-space: normal;
  }
  .diff-added {
    background: color-mix(in srgb, var(--_success) 12%, transparent);
  }
  .diff-removed {
    background: color-mix(in srgb, var(--_danger) 11%, transparent);
  }
  .diff-note {
    color: var(--_muted);
  }
  .diff-old,
  .diff-new {
    display: none;
    flex: none;
    min-width: 5ch;
    color: var(--_muted);
    text-align: end;
  }
  [data-old] .diff-old,
  [data-new] .diff-new {
    display: block;
  }
  @container widget (width < 470px) {
    [data-old][data-new] .diff-old {
      display: none;
    }
  }
  [data-line]::before {
    content: attr(data-line);
  }
  .diff-sign {
    flex: none;
    width: 3ch;
    text-align: center;
    -webkit-user-select: none;
  }
  .diff-code {
    flex: 1;
    min-width: 0;
    min-height: 1lh;
    padding-inline-end: 6px;
  }
  .diff-gap {
    height: 8px;
    margin: 0;
    border: dashed var(--_border);
    border-width: 1px 0;
    background: var(--_tint);
  }

  .note {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    margin: 0;
    color: var(--_muted);
  }
  .note > span {
    flex: 1 1 12em;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .note > .icon {
    align-self: flex-start;
    margin-top: 1px;
  }
  .note:has(button) > .icon {
    align-self: center;
    margin-top: 0;
  }
  .note button:not(.quiet) {
    color: var(--_text);
  }
  .note.problem {
    color: inherit;
  }
  .problem > .icon {
    color: var(--_danger);
  }
  .step-text,
  .file-task,
  .comparison {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .verified {
    display: inline-flex;
    align-items: center;
    gap: 3px;
    color: var(--_success);
    font-size: 0.92em;
  }
  .file-task:focus-visible {
    outline-offset: 2px;
  }
  .file-task progress {
    width: 100%;
    accent-color: var(--_accent);
  }
  .comparison p,
  .comparison ul {
    margin: 0;
    overflow-wrap: anywhere;
  }
  .comparison ul {
    padding-inline-start: 18px;
  }
`;
