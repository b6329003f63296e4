import { css } from 'lit';

export const panelStyles = css`
  p {
    margin: 0;
  }
  strong {
    font-weight: 600;
  }
  .small {
    font-size: 0.92em;
  }
  .caption {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 8px;
    min-width: 0;
  }
  .caption > * {
    min-width: 0;
  }
  .step-line {
    padding: 0 12px 4px;
  }
  .step-time {
    margin-inline-start: auto;
    font-variant-numeric: tabular-nums;
  }

  .panel,
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 8px;
  }
  .panel {
    flex: 1;
    min-height: 0;
    padding: 10px 12px 12px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .panel:has(> .message) {
    align-content: center;
  }
  .section {
    gap: 4px;
    margin-top: 6px;
  }
  .section-title {
    font-weight: 600;
  }
  .facts {
    grid-template-columns: min(38%, 13em) minmax(0, 1fr);
  }
  .with-copy {
    display: flex;
    align-items: baseline;
    gap: 6px;
  }

  .chips,
  .toolbar {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .chip {
    max-width: 100%;
    padding-inline: 10px;
    border-radius: 13px;
  }
  .chip[aria-pressed='true'] {
    border-color: currentColor;
    font-weight: 600;
  }
  .chip .icon {
    color: var(--_danger);
  }
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
    max-width: 100%;
    font-size: 0.92em;
  }
  .badge {
    padding: 0 6px;
    border: 1px solid var(--_border);
    border-radius: 4px;
    color: var(--_muted);
  }
  .badge.added {
    border-color: currentColor;
    color: var(--_success);
  }
  .badge:is(.danger, .dropped) {
    border-color: currentColor;
    color: var(--_danger);
  }
  .badge:is(.warning, .changed) {
    border-color: currentColor;
    color: var(--_warning);
  }
  .badge .icon {
    width: 13px;
    height: 13px;
  }

  .card {
    border: 1px solid var(--_border);
    border-radius: 4px;
  }
  .card-head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    min-height: 30px;
    padding: 2px;
    padding-inline-start: 10px;
    border-bottom: 1px solid var(--_grid);
    background: var(--_tint);
  }
  .card-body {
    padding: 8px 10px;
  }

  .tiles {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 11em));
    gap: 6px;
    margin: 0;
  }
  @container widget (width < 470px) {
    .tiles {
      grid-template-columns: 1fr 1fr;
    }
  }
  .tiles > div {
    padding: 6px 10px;
    border-radius: 4px;
    background: var(--_tint);
  }
  .tiles dt {
    color: var(--_muted);
    font-size: 0.92em;
  }
  .tiles dd {
    margin: 0;
    font-size: 1.25em;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }

  .relation {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
    gap: 4px;
    margin-bottom: 4px;
  }
  button.link {
    justify-content: start;
    gap: 8px;
    width: 100%;
    max-width: 64em;
    padding-inline-end: 2px;
    white-space: nowrap;
    text-align: start;
  }
  .link-name {
    color: var(--_accent);
  }
  .link-text {
    flex: 1;
  }

  summary {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 26px;
    padding-inline-end: 4px;
    border-radius: 4px;
    cursor: pointer;
    list-style: none;
  }
  summary:hover {
    background: var(--_tint);
  }
  summary > .icon {
    color: var(--_muted);
  }
  [open] > summary > .icon {
    rotate: 90deg;
  }
  summary > .ellipsis {
    flex: 1;
  }
  .summary-name {
    font-weight: 600;
  }
  .number {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
  .disclosed {
    gap: 6px;
    margin-block: 2px 6px;
    margin-inline-start: 7px;
    padding-inline-start: 10px;
    border-inline-start: 1px solid var(--_border);
  }
  .disclosed:has(> .content-diff) {
    margin-inline-start: 0;
    padding: 0;
    border: 0;
  }
  .block {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    padding: 4px 8px 6px;
    border-radius: 4px;
    background: var(--_tint);
  }
  .path {
    min-width: 0;
  }
  .line-counts {
    flex: none;
    margin-inline-start: auto;
  }
  .root {
    margin-top: 4px;
  }
`;
