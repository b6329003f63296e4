import { addUp } from '../metrics/series.js';
import type { PlotSpec } from './spec.js';

const MIN_TICK_GAP_PX = 28;
const MAX_DECADES = 6;

export interface YAxis {
  /** From 0 to the top of the plot, which is always above 0: uPlot hangs or draws nothing on a flat range. */
  ticks: number[];
  max: number;
  /** On a log axis, the value below which it turns linear to reach 0. */
  linearBelow?: number;
}

/** The range of the values. Bars are stacked, so for them it is the range of their sums. */
function extent({ series, xs, bars }: PlotSpec): [leastPositive: number, greatest: number] {
  const rows = bars
    ? [
        addUp(
          series.map(({ label, values }) => ({ name: label, values })),
          xs.length,
        ),
      ]
    : series.map(({ values }) => values);
  let [least, greatest] = [Infinity, 0];
  for (const values of rows) {
    for (const value of values) {
      if (!value) continue;
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
  }
  return [least, greatest];
}

export function yAxis(spec: PlotSpec, heightPx: number): YAxis {
  const [least, greatest] = extent(spec);
  const maxGaps = Math.min(6, Math.max(2, Math.floor(heightPx / MIN_TICK_GAP_PX)));

  if (spec.isLog && greatest > 0) {
    const top = Math.floor(Math.log10(greatest * 1.5));
    const bottom = Math.max(Math.floor(Math.log10(least)), top - MAX_DECADES);
    const stride = Math.ceil(((top - bottom + 2) * 16) / Math.max(32, heightPx));
    const ticks = [0];
    for (let power = top; power >= bottom + stride - 1; power -= stride) ticks.splice(1, 0, 10 ** power);
    return { ticks, max: greatest * 1.5, linearBelow: 10 ** bottom / 3 };
  }

  const top = spec.yMax ?? (greatest || 1);
  const minInterval = Math.max(top / maxGaps, spec.isWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(minInterval));
  const decimal = [1, 2, ...(spec.yMax ? [2.5] : []), 5, 10].map((factor) => factor * power);
  const intervals = spec.yIntervals && minInterval >= spec.yIntervals[0] ? [...spec.yIntervals, ...decimal] : decimal;
  const interval = intervals.find((interval) => interval >= minInterval)!;
  const gaps = Math.ceil(top / interval);
  return { ticks: Array.from({ length: gaps + 1 }, (_, index) => index * interval), max: gaps * interval };
}
