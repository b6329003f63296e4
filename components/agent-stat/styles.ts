import { css } from 'lit';

export const statStyles = css`
  :host {
    --_height: 200px;
  }
  .body {
    container: body / size;
  }
  .stat {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    padding: 0 var(--_inset) 8px;
  }
  .figures {
    margin: 0;
    font-variant-numeric: tabular-nums;
  }
  .figures .muted {
    display: block;
    font-size: 0.92em;
  }
  .figures b {
    margin-inline-end: 6px;
    font-size: clamp(1.4em, 8cqw, 2.3em);
    font-weight: 600;
    line-height: 1.25;
  }
  .figures strong {
    font-size: 1.15em;
    white-space: nowrap;
    font-weight: 600;
  }
  /* The sparkline takes what room is left, and none in a low panel. */
  .trend {
    position: relative;
    flex: 1;
    overflow-y: clip;
  }
  .trend svg {
    position: absolute;
    inset: auto 0 0;
    height: calc(100% - 4px);
    width: 100%;
    overflow: visible;
    opacity: 0.7;
  }
  .trend :not(.sparkline) > path {
    fill: none;
    stroke: var(--_accent);
    stroke-width: 1.5px;
    stroke-linecap: round;
    vector-effect: non-scaling-stroke;
  }
  .trend svg > path.area {
    fill: var(--_accent);
    fill-opacity: 0.2;
    stroke: none;
  }
  .trend svg > path.dots {
    stroke-width: 4px;
  }
  .remark {
    flex: 0 1 auto;
    min-height: 0;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  /* In a low panel, only the tooltips have these. */
  @container body (max-height: 72px) {
    .remark,
    .figures .muted {
      display: none;
    }
  }
`;
