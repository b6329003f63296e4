import { css, unsafeCSS } from 'lit';
import { PALETTE } from '../../../src/plot/looks.js';
import { tooltipStyles } from '../ui/tooltip-styles.js';

const seriesColors = PALETTE.map(([light, dark], color) => {
  const rule = (fallback: string) => `.series-${color}{color:var(--oap-series-${color || 'minor'},${fallback})}`;
  return `${rule(light)}.dark ${rule(dark)}`;
});

export const plotStyles = css`
  ${unsafeCSS(seriesColors.join(''))}
  .swatch,
  .plot-dot,
  .plot-probe {
    forced-color-adjust: none;
  }
  .swatch {
    flex: none;
    width: 16px;
    height: 12px;
    fill: currentColor;
  }
  .plot {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 48px;
    border-radius: 4px;
    color: var(--_muted);
    direction: ltr;
    cursor: crosshair;
    touch-action: pan-y pinch-zoom;
    -webkit-user-select: none;
  }
  .plot-probe {
    display: none;
  }
  .plot-grid {
    color: var(--_grid);
  }
  .plot-warning {
    color: var(--_warning);
  }
  /* Out of the flow, so that the canvas never sizes the box that it is sized by. */
  .plot-canvas {
    position: absolute;
    inset: 0;
    contain: strict;
  }
  /* With uPlot's legend and cursor off, this is all that is needed of its style sheet. */
  .u-wrap > div {
    display: none;
  }
  .u-wrap > canvas {
    display: block;
    width: 100%;
    height: 100%;
  }
  /* For browsers that give no chance to draw again at the paper's width. */
  @media print {
    .uplot,
    .u-wrap {
      width: 100% !important;
      height: 100% !important;
    }
  }
  .plot-area,
  .plot-area > * {
    position: absolute;
    pointer-events: none;
  }
  .plot-cursor,
  .plot-selected,
  .plot-brush {
    inset-block: 0;
    border-left: 1px dashed;
  }
  .plot-selected {
    margin-left: -1px;
    border-left: 2px solid var(--_accent);
  }
  .plot-brush {
    border-inline: 1px solid var(--_accent);
    background: var(--_selected);
  }
  .plot-dot {
    width: 8px;
    height: 8px;
    margin: -4px;
    border-radius: 50%;
    background: currentColor;
    box-shadow: 0 0 0 2px var(--_surface);
  }
  ${tooltipStyles}
  .plot-tooltip {
    top: -6px;
    z-index: 1;
    display: grid;
    grid-template-columns: 16px minmax(0, 1fr) auto;
    align-items: center;
    gap: 0 6px;
    width: max-content;
    max-width: min(340px, 100cqw - 24px);
    font-size: 0.92em;
    line-height: 1.5;
  }
  .plot-tooltip b,
  .plot-tooltip small {
    grid-column: 1 / -1;
    font-size: inherit;
  }
  .plot-tooltip b,
  .plot-tooltip data {
    font-weight: 600;
  }
  .plot-tooltip small {
    color: var(--_muted);
  }
  .plot-total {
    display: flex;
    grid-column: 1 / -1;
    justify-content: space-between;
    margin-top: 2px;
    border-top: 1px solid var(--_grid);
  }
  .plot-tooltip data {
    padding-left: 10px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
`;
