import type { AxisTick, PlotSpec } from './spec.js';
import { yAxis, type YAxis } from './y-axis.js';

export const X_AXIS_EM = 2;
/** The ticks are spaced for labels of this size. Larger ones get fewer ticks. */
const USUAL_FONT_PX = 11;
export const TOP_PX = 8;
export const RIGHT_PX = 8;
/** Most labels fit, so that charts above one another line up. */
const MIN_Y_AXIS_PX = 42;
export const LABEL_GAP_PX = 6;

export interface Axes {
  y: YAxis;
  yLabels: string[];
  xTicks: AxisTick[];
  /** Null for a label that would not fit. */
  xLabels: (string | null)[];
  /** Between the axes, in CSS pixels. */
  area: Record<'left' | 'top' | 'width' | 'height', number>;
}

/** The ticks and labels of a plot of this size. */
export function layOutAxes(spec: PlotSpec, size: Record<'widthPx' | 'heightPx' | 'fontPx', number>): Axes {
  const { widthPx, heightPx, fontPx } = size;
  const y = yAxis(spec, heightPx - X_AXIS_EM * fontPx - TOP_PX);
  const yLabels = y.ticks.map((value) => spec.formatAxis(value));
  // A generous estimate, since measuring would need the canvas before its size is known.
  const textPx = (label: string) => [...label].reduce((px, letter) => px + fontPx * (letter > '\u2e7f' ? 1 : 0.62), 0);
  const yAxisPx = Math.max(MIN_Y_AXIS_PX, ...yLabels.map((label) => Math.ceil(textPx(label)) + LABEL_GAP_PX));

  const plotPx = widthPx - yAxisPx - RIGHT_PX;
  const [xMin, xMax] = spec.xRange;
  const xTicks = spec.xTicks(plotPx * Math.min(1, USUAL_FONT_PX / fontPx));
  const xLabels = xTicks.map(({ at, label }) =>
    textPx(label) / 2 > ((xMax - at) / (xMax - xMin)) * plotPx + RIGHT_PX ? null : label,
  );
  const area = { left: yAxisPx, top: TOP_PX, width: plotPx, height: heightPx - X_AXIS_EM * fontPx - TOP_PX };
  return { y, yLabels, xTicks, xLabels, area };
}
