import type { Bucket, BucketRange } from '../time/buckets.js';
import type { TimeRange } from '../time/range.js';
import { TOKEN_TYPES, TOKENS_READ, type Metric, type TokenType } from './metric.js';
import type { Frame } from './frame.js';
import { addUp, divide, ratio, sum, weightedCacheShare, type Values } from './series.js';

export interface ChartSeries {
  /** The label as OAP sends it, or the metric's keyword where it has none. */
  name: string;
  /** In the unit shown, unrounded. Null is a bucket with no data. */
  values: Values;
  /** The sum; for a ratio, the ratio of the sums. */
  total: number | null;
}

/** The totals of some complete buckets. */
export interface Period {
  range: TimeRange;
  series: { name: string; total: number | null }[];
  /** Of all series together. */
  total: number | null;
}

export interface Comparison {
  current: Period;
  previous: Period;
  /** The step of both periods. Longer than the chart's where only that reaches back far enough. */
  bucket: Bucket;
}

export interface Chart {
  /** What is really covered. */
  range: BucketRange;
  /** Each bucket's start. */
  timesMs: number[];
  /** Only those with data, in the range or in the period that it is compared with. */
  series: ChartSeries[];
  /** With `compare`. Null where no bucket is complete, or the earlier period is past retention. */
  comparison?: Comparison | null;
}

/** The time that some of a chart's buckets cover. */
export function bucketRange({ timesMs, range }: Chart, firstIndex: number, lastIndex = firstIndex): BucketRange {
  return { ...range, fromMs: timesMs[firstIndex], toMs: timesMs[lastIndex + 1] ?? range.toMs };
}

export function frameRange({ edgesMs }: Frame): TimeRange {
  return { fromMs: edgesMs[0], toMs: edgesMs.at(-1)! };
}

/** A metric's series, from a frame that answers its expression and then its divisor. */
export function chartSeries(metric: Metric, frame: Frame, types?: readonly TokenType[]): ChartSeries[] {
  const [stored, divisors] = frame.answers;
  const buckets = frame.edgesMs.length - 1;
  if (metric.per) {
    const { values, total } =
      metric.per === TOKENS_READ
        ? weightedCacheShare(stored, buckets)
        : ratio(addUp(stored, buckets), addUp(divisors, buckets));
    return total === null ? [] : [{ name: metric.keyword, values, total }];
  }
  const scaled = (value: number | null) => divide(value, metric.scale ?? 1);
  const typeOrder = (name: string) => TOKEN_TYPES.indexOf(name as TokenType) + 1 || TOKEN_TYPES.length + 1;
  return stored
    .filter(({ name }) => !types || metric.typed || types.includes(name as TokenType))
    .sort((a, b) => typeOrder(a.name) - typeOrder(b.name))
    .map(({ name, values }) => ({
      name: metric.label ? name : metric.keyword,
      values: values.map(scaled),
      total: scaled(sum(values)),
    }));
}

export function toPeriod(metric: Metric, frame: Frame, types?: readonly TokenType[]): Period {
  const series = chartSeries(metric, frame, types).map(({ name, total }) => ({ name, total }));
  return { range: frameRange(frame), series, total: sum(series.map(({ total }) => total)) };
}

/** Adds a comparison, and an empty series for each one that only the previous period has. */
export function withComparison(chart: Chart, comparison: Comparison | null): Chart {
  const ended = (comparison?.previous.series ?? [])
    .filter(({ name }) => !chart.series.some((series) => series.name === name))
    .map(({ name }) => ({ name, values: chart.timesMs.map(() => null), total: null }));
  return { ...chart, series: [...chart.series, ...ended], comparison };
}
