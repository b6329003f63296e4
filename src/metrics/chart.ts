import type { PriceBasis } from '../prices/prices.js';
import type { Bucket, BucketRange } from '../time/buckets.js';
import type { TimeRange } from '../time/range.js';
import { TOKEN_TYPES, TOKENS_READ, type Metric, type TokenType } from './metric.js';
import type { DataFrame } from './data-frame.js';
import { addUp, divide, ratio, sum, weightedCacheShare, type Values } from './series.js';

/** What sets an amount apart from an exact one. */
export interface Certainty {
  /** Some of it is a cost worked out from tokens. */
  estimated?: boolean;
  /** Something that it should include is missing. */
  isLowerBound?: boolean;
}

export interface Total extends Certainty {
  total: number | null;
}

export interface CostFacts extends Required<Certainty> {
  /** The models that have tokens, but neither a reported cost nor a price. */
  unpriced: string[];
  /** The models whose reported cost covers only a part of their tokens. */
  partlyReported: string[];
  basis: PriceBasis;
  estimatesAreOff: boolean;
}

/** What a frame comes to. */
export interface Summary {
  series: ChartSeries[];
  cost?: CostFacts;
}

export interface ChartSeries extends Certainty {
  /** The label as OAP sends it, or the metric's keyword where it has none. */
  name: string;
  /** In the unit shown, unrounded. Null is a bucket with no data. */
  values: Values;
  /** The sum; for a ratio, the ratio of the sums. */
  total: number | null;
  /** On the series that joins the smaller runtimes or agents: how many they are. */
  joined?: number;
}

/** The totals of some complete buckets. */
export interface Period extends Certainty {
  range: TimeRange;
  series: ({ name: string } & Total)[];
  /** Of all series together. */
  total: number | null;
}

export interface Comparison {
  current: Period;
  previous: Period;
  /** The bucket size of both periods. It is larger than the chart's if OAP no longer has smaller ones that far back. */
  bucket: Bucket;
}

export interface Chart extends Certainty {
  /** The time that the buckets cover, which can differ a little from the range that was asked for. */
  range: BucketRange;
  /** Each bucket's start. */
  timesMs: number[];
  /** Only those with data, in the range or in the period that it is compared with. */
  series: ChartSeries[];
  /** With `compare`. Null where no bucket is complete, or the earlier period is past retention. */
  comparison?: Comparison | null;
  /** For cost: the models that have tokens but no price, and so are left out. */
  unpriced?: string[];
}

/** The time that some of a chart's buckets cover. */
export function bucketRange({ timesMs, range }: Chart, firstIndex: number, lastIndex = firstIndex): BucketRange {
  return { ...range, fromMs: timesMs[firstIndex], toMs: timesMs[lastIndex + 1] ?? range.toMs };
}

export function frameRange({ edgesMs }: DataFrame): TimeRange {
  return { fromMs: edgesMs[0], toMs: edgesMs.at(-1)! };
}

/** A metric's series. The frame holds the answer to its expression and, for a ratio, then that to its divisor. */
export function chartSeries(metric: Metric, frame: DataFrame, types?: readonly TokenType[]): ChartSeries[] {
  const [stored, divisors] = frame.answers;
  const buckets = frame.edgesMs.length - 1;
  if (metric.dividedBy) {
    const { values, total } =
      metric.dividedBy === TOKENS_READ
        ? weightedCacheShare(stored, buckets)
        : ratio(addUp(stored, buckets), addUp(divisors, buckets));
    return total === null ? [] : [{ name: metric.keyword, values, total }];
  }
  const scaled = (value: number | null) => divide(value, metric.storedPerUnit ?? 1);
  const typeOrder = (name: string) => TOKEN_TYPES.indexOf(name as TokenType) + 1 || TOKEN_TYPES.length + 1;
  return stored
    .filter(({ name }) => !types || metric.hasTypeLabel || types.includes(name as TokenType))
    .sort((a, b) => typeOrder(a.name) - typeOrder(b.name))
    .map(({ name, values }) => ({
      name: metric.label ? name : metric.keyword,
      values: values.map(scaled),
      total: scaled(sum(values)),
    }));
}

/** Only the marks that are set. */
export function certaintyOf({ estimated, isLowerBound }: Certainty = {}): Certainty {
  return { ...(estimated && { estimated }), ...(isLowerBound && { isLowerBound }) };
}

export function toPeriod(frame: DataFrame, summary: Summary): Period {
  const series = summary.series.map((each) => ({ name: each.name, total: each.total, ...certaintyOf(each) }));
  const total = sum(series.map(({ total }) => total));
  return { range: frameRange(frame), series, total, ...certaintyOf(summary.cost) };
}
