import { css } from 'lit';

export const timelineStyles = css`
  .frame {
    --_lane-0: #2f74e0;
    --_lane-1: #239a5b;
    --_lane-2: #8792a2;
    --_lane-3: #8a63de;
    --_lane-4: #1495a8;
    --_lane-5: #b8790f;
    --_lane-6: #5d6fd6;
    --_lane-7: #8d8271;
    --_hit: var(--oap-mark-color, #ffcf33);
    --_failure: var(--oap-danger-color, #dc1c2e);
  }
  .frame.dark {
    --_lane-0: #62a0ff;
    --_lane-1: #52c785;
    --_lane-2: #8490a1;
    --_lane-3: #ab8df2;
    --_lane-4: #39bccf;
    --_lane-5: #dba548;
    --_lane-6: #8595f0;
    --_lane-7: #aba08e;
    --_hit: var(--oap-mark-color, #c79f14);
    --_failure: var(--oap-danger-color, #ff5252);
  }
  p {
    margin: 0;
  }
  .fact {
    white-space: nowrap;
  }
  .stage {
    position: relative;
    flex: 1;
    min-height: 0;
  }
  .scroller {
    position: absolute;
    top: 0;
    left: 0;
    width: calc(100% / var(--_font-scale, 1));
    height: calc(100% / var(--_font-scale, 1));
    scale: var(--_font-scale);
    transform-origin: 0 0;
    overflow: hidden auto;
    scrollbar-gutter: stable;
    scrollbar-width: thin;
  }
  canvas {
    position: sticky;
    top: 0;
    display: block;
    width: 100%;
    touch-action: pan-y;
    -webkit-user-select: none;
  }
  .on-target {
    cursor: pointer;
  }
  .pannable {
    cursor: grab;
  }
  button.mismatch {
    color: var(--_danger);
  }
  .failure-key .icon {
    color: var(--_failure);
  }
  button.incomplete,
  .miss-key .icon,
  .problem .icon {
    color: var(--_warning);
  }
  .verified .icon {
    color: var(--_success);
  }
  .problem,
  .legend,
  .legend span {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  .problem {
    gap: 6px;
    padding: 0 12px 6px;
  }
  .legend {
    flex-wrap: wrap;
    gap: 0 10px;
    height: 26px;
    padding: 0 10px;
    overflow: hidden;
    border-top: 1px solid var(--_grid);
    font-size: 0.85em;
    line-height: 25px;
  }
  :host([compact]) :is(.legend, .verified .state-name) {
    display: none;
  }
  :host([compact]) .titles {
    flex-wrap: nowrap;
  }
  :host([compact]) .subheading {
    flex: 1 1 0;
    white-space: nowrap;
  }
  .legend .icon {
    fill: currentColor;
  }
  .hit-key .icon {
    color: var(--_hit);
  }
  .legend .hint {
    margin-inline-start: auto;
  }
  @container widget (width < 520px) {
    .subheading {
      font-size: 0.85em;
      white-space: normal;
    }
    :host([compact]) .subheading,
    .state-name,
    .legend .hint {
      display: none;
    }
  }
`;
