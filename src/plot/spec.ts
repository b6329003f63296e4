import type { Values } from '../metrics/series.js';
import type { SeriesLook } from './looks.js';

export interface PlotSeries {
  label: string;
  /** The label in two parts, where others start alike: the first gives way if room is short. */
  splitLabel?: [start: string, end: string];
  /** One for each of the spec's `xs`, never negative. Null is a gap. */
  values: Values;
  look: SeriesLook;
}

export interface AxisTick {
  at: number;
  label: string;
}

/** A vertical line, such as a context reset. Name it in `describe` too. */
export interface PlotMark {
  x: number;
  /** Solid and in the warning colour; otherwise dashed and grey. */
  isWarning?: boolean;
}

/** All that a plot shows. Give a new object to redraw; the same one costs nothing. */
export interface PlotSpec {
  /** For screen readers. */
  label: string;
  /** Rising. With `bars`, the middle of each bar. */
  xs: number[];
  /** With `bars`, where each starts, and last where the last one ends. By default they share the width evenly. */
  xEdges?: number[];
  xRange: [min: number, max: number];
  xTicks(widthPx: number): AxisTick[];
  series: PlotSeries[];
  /** Stacked bars in place of lines. */
  bars?: boolean;
  /** Lines go on across nulls, for series that have values at different x. */
  joinsGaps?: boolean;
  /** Powers of ten, with zero on the baseline. */
  isLog?: boolean;
  /** A fixed top, such as 100 for percent. */
  yMax?: number;
  /** Round tick intervals for the y axis, rising. For units such as time, where 1, 2, 5, 10… are not round. */
  yIntervals?: number[];
  /** The y axis has no fractions. */
  isWhole?: boolean;
  formatAxis(value: number): string;
  formatValue(value: number): string;
  /** Adds the sum of a point's values to its tooltip. */
  formatSum?(sum: number, index: number): string;
  /** The tooltip's heading for a point, and a line to go below its values. */
  describe(index: number): { title: string; note?: string };
  marks?: PlotMark[];
  /** A point that stays marked. */
  selectedIndex?: number;
  /** Plots with the same object here share their cursor. Their x values must mean the same. */
  cursorGroup?: object;
  /** The cursor moved to a point, or left. */
  onHover?(x: number | undefined): void;
  /** A click, or Enter. */
  onPick?(index: number): void;
  /** A drag, or Enter after Shift and arrows. Both ends are included. */
  onBrush?(firstIndex: number, lastIndex: number): void;
  /** A double click, or Backspace. */
  onBack?(): void;
}

/** A spec without its callbacks. */
export type PlotData = Pick<PlotSpec, 'xs' | 'xEdges' | 'xRange' | 'series' | 'bars' | 'joinsGaps' | 'isLog' | 'marks'>;
