// Totals for each agent, runtime and MCP tool. OAP's own totals mislead: `top_n` gives averages, and `sum()` turns no
// data into 0 and counts a repeated hour twice. So each row's series is read and added up here. Only long lists of
// tools use `sum()`, where `server-totals.ts` finds it to be exact.
import { queueHeavyWork } from '../../async/scheduler.js';
import type { Demand } from '../../oap/client.js';
import type { BucketRange, BucketWindow } from '../../time/buckets.js';
import { hasErrorCode, WidgetError } from '../../widget-error.js';
import { frameRange, type Total } from '../chart.js';
import type { DataFrame } from '../data-frame.js';
import type { ComparedFrames } from '../periods.js';
import { sum, type StoredSeries } from '../series.js';

/** Failures of one expression. Any other is the connection's, and fails the whole list. */
const EXPRESSION_FAILURES = ['query-failed', 'unknown-metric'];
/** Rows are handled this many at a time. The queries of this many tools fill one request. */
export const ROWS_PER_BATCH = 100;

export interface RankedRow {
  name: string;
  /** Why the columns in `unread` have no value. */
  failure?: WidgetError;
  /** The columns that could not be read. A null in any other column means "not reported". */
  unread: string[];
}

export interface Ranking<Row> {
  /** Sorted by name. */
  rows: Row[];
  /** The agent whose runtimes or tools the rows are, or `*`. */
  agent?: string;
  window: BucketWindow;
  /** The time that the buckets cover, which can differ a little from the range that was asked for. */
  range: BucketRange;
  /** With `compare`, the two periods that the rows' changes are between. Null if there are no such two. */
  periods?: Record<keyof Move, BucketRange> | null;
  /** OAP's limit on names, if the list reached it. There may then be more rows than these. */
  cutAt?: number;
}

/** A row's totals in the two periods that are compared. */
export interface Move<Amount extends Total = Total> {
  current: Amount;
  previous: Amount;
}

export type RankingDemand<Result> = Demand & { showPartial?: (ranking: Result) => void };
export type OrFailure<T> = T | WidgetError;

export const unlessFailed = <T>(result: OrFailure<T>) => (result instanceof WidgetError ? undefined : result);
export const totalOf = (series: StoredSeries[]) => sum(series.map(({ values }) => sum(values)));

/** A failure of one expression is returned, not thrown, so that it costs one cell and not the whole list. */
export function orFailure<T>(loading: Promise<T>): Promise<OrFailure<T>> {
  return loading.catch((error: unknown) => {
    if (hasErrorCode(error, ...EXPRESSION_FAILURES)) return error;
    throw error;
  });
}

/** Which of a row's columns failed, and why. Each result comes with the columns that it fills. */
export function failuresOf(results: [columns: string[], result: unknown][]): Omit<RankedRow, 'name'> {
  const failed = results.filter(([, result]) => result instanceof WidgetError);
  return { failure: failed.at(0)?.[1] as WidgetError | undefined, unread: failed.flatMap(([columns]) => columns) };
}

/** Works on the rows in batches, between which the host page can run. */
export function inBatches<T>(
  names: string[],
  { signal }: Demand,
  work: (name: string, index: number) => T | Promise<T>,
): Promise<T[]> {
  let batchStart = Promise.resolve();
  return Promise.all(
    names.map(async (name, index) => {
      if (index > 0 && index % ROWS_PER_BATCH === 0) batchStart = queueHeavyWork();
      await batchStart;
      signal.throwIfAborted();
      return work(name, index);
    }),
  );
}

/** The time that the results cover. Throws if all of them failed. */
export function coveredRange(results: OrFailure<DataFrame>[], window: BucketWindow): BucketRange {
  const frame = results.map(unlessFailed).find(Boolean);
  if (!frame && results.length > 0) throw results[0] as WidgetError;
  const { fromMs, toMs } = frame ? frameRange(frame) : window;
  return { fromMs, toMs, bucket: window.bucket };
}

/** Undefined if nothing was compared, or all of it failed. */
export function comparedPeriods(results: OrFailure<ComparedFrames | null | undefined>[]): Ranking<never>['periods'] {
  const compared = results.map(unlessFailed).find((each) => each !== undefined);
  if (!compared) return compared;
  const { current, previous, bucket } = compared;
  return { current: { ...frameRange(current), bucket }, previous: { ...frameRange(previous), bucket } };
}

export function toMove<Amount extends Total>(
  result: OrFailure<ComparedFrames | null | undefined>,
  totalIn: (frame: DataFrame) => Amount,
): Move<Amount> | undefined {
  const compared = unlessFailed(result);
  return compared ? { current: totalIn(compared.current), previous: totalIn(compared.previous) } : undefined;
}

/** How far a row moved. A period in which it reported nothing counts as none used, unless that holds for both. */
export function differenceOf(move: Move | undefined): number | null {
  if (!move || (move.current.total === null && move.previous.total === null)) return null;
  return (move.current.total ?? 0) - (move.previous.total ?? 0);
}
