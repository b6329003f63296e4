// Amounts that add up are drawn as stacked bars. Where a bucket would be too thin to read, a bar holds several.
import { BUCKET_MS, type Bucket } from '../time/buckets.js';
import { floorWall, toWall } from '../time/zone.js';
import type { Chart } from './chart.js';
import { oapNoon, type Zones } from './describe.js';
import type { Metric } from './metric.js';
import { sum } from './series.js';

/** The least width of a bar with its gap. */
const MIN_SLOT_PX = 8;
/** About what the y axis and the margin take of a plot's width. */
const MARGINS_PX = 50;
const ROUND_COUNTS: Record<Bucket, number[]> = {
  minute: [1, 2, 5, 10, 15, 30],
  hour: [1, 2, 3, 6, 12, 24],
  day: [1, 2, 7, 14],
};

/** Whether the metric can have a logarithmic axis. It is then drawn as lines, since logarithms do not stack. */
export const allowsLog = ({ unit }: Metric) => unit !== 'count' && unit !== 'percent';

/** The fewest buckets, of a round number, that make a bar wide enough in a plot of this width. */
export function bucketsPerBar({ range, timesMs }: Chart, widthPx: number): number {
  const counts = ROUND_COUNTS[range.bucket];
  return counts.find((count) => (timesMs.length / count) * MIN_SLOT_PX <= widthPx - MARGINS_PX) ?? counts.at(-1)!;
}

/**
 * Adds up each `count` buckets into one. They start at round times on the reader's clock, and weeks on Mondays, so the
 * first and the last may be shorter.
 */
export function joinBuckets(chart: Chart, count: number, zones: Zones): Chart {
  if (count === 1) return chart;
  const { bucket } = chart.range;
  const bars = chart.timesMs.map((startMs) => {
    const wallMs = bucket === 'day' ? oapNoon(startMs, zones.offsetMinutes) : toWall(startMs, zones.timeZone);
    return floorWall(wallMs, count * BUCKET_MS[bucket]);
  });
  const starts = [...bars.keys()].filter((index) => bars[index] !== bars[index - 1]);
  return {
    ...chart,
    timesMs: starts.map((index) => chart.timesMs[index]),
    series: chart.series.map((series) => ({
      ...series,
      values: starts.map((start, bar) => sum(series.values.slice(start, starts[bar + 1]))),
    })),
  };
}
