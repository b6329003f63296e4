// OAP stores each metric per minute, per hour and per day, and keeps each size of bucket for its own number of days.
// This file picks the size for a range, and the window of whole buckets to ask for.
import { str } from '../text/locale.js';
import { toDuration, type Duration, type BucketSize } from '../oap/duration.js';
import type { ServerFacts } from '../oap/server.js';
import { WidgetError } from '../widget-error.js';
import type { TimeRange } from './range.js';
import { DAY_MS, floorWall, HOUR_MS, MINUTE_MS, toWall } from './zone.js';

export type Bucket = 'minute' | 'hour' | 'day';

export const BUCKET_MS: Record<Bucket, number> = { minute: MINUTE_MS, hour: HOUR_MS, day: DAY_MS };

const COLD_RETENTION = { minute: 'coldMinute', hour: 'coldHour', day: 'coldDay' } as const;
/** The longest range to show in buckets of each size. */
const LONGEST_SPAN_MS: Record<Bucket, number> = { minute: 4 * HOUR_MS, hour: 14 * DAY_MS, day: Infinity };
/** The most buckets that OAP returns for one query. */
const MAX_BUCKETS = 501;

type ServerTime = Pick<ServerFacts, 'nowMs' | 'offsetMinutes' | 'retentionDays'>;

/** Whole buckets: `fromMs` starts the first and `toMs` ends the last. */
export interface BucketRange extends TimeRange {
  bucket: Bucket;
}

/** The buckets to ask OAP for. Their edges follow the UTC offset that OAP has today. */
export interface BucketWindow extends BucketRange {
  /** The range as the reader gave it. */
  wanted: TimeRange;
  /** Buckets that start before this may have expired. */
  retainedFromMs: number;
  /** The present by OAP's clock. */
  nowMs: number;
  offsetMinutes: number;
  retentionDays: ServerFacts['retentionDays'];
  coldStage: boolean;
}

/** Data reaches the cold stage when it leaves the others, so the two periods add up. No cold stage is -1. */
function retentionDays({ retentionDays: days }: ServerTime, bucket: Bucket, coldStage: boolean): number {
  return days[bucket] + (coldStage ? Math.max(0, days[COLD_RETENTION[bucket]]) : 0);
}

/** The finest bucket that suits the span and still reaches back to its start; else the one that reaches furthest. */
function chooseBucket({ fromMs, toMs }: TimeRange, server: ServerTime, coldStage: boolean): Bucket {
  const reachMs = (bucket: Bucket) =>
    Math.min(retentionDays(server, bucket, coldStage) * DAY_MS, server.nowMs - fromMs);
  return (Object.keys(BUCKET_MS) as Bucket[])
    .filter((bucket) => toMs - fromMs <= LONGEST_SPAN_MS[bucket])
    .reduce((best, bucket) => (reachMs(bucket) > reachMs(best) ? bucket : best));
}

/** The start of the bucket that holds an instant. */
export function floorToBucket(
  epochMs: number,
  { bucket, offsetMinutes }: Pick<BucketWindow, 'bucket' | 'offsetMinutes'>,
): number {
  return floorWall(toWall(epochMs, offsetMinutes), BUCKET_MS[bucket]) - offsetMinutes * MINUTE_MS;
}

function windowAt(bucket: Bucket, wanted: TimeRange, server: ServerTime, coldStage: boolean): BucketWindow {
  const { nowMs, offsetMinutes } = server;
  const floor = (epochMs: number) => floorToBucket(epochMs, { bucket, offsetMinutes });
  const ceil = (epochMs: number) => floor(epochMs + BUCKET_MS[bucket] - 1);
  const retainedFromMs = nowMs - retentionDays(server, bucket, coldStage) * DAY_MS;
  const fromMs = Math.max(floor(wanted.fromMs), ceil(retainedFromMs));
  const toMs = ceil(wanted.toMs);
  return {
    fromMs,
    toMs,
    bucket,
    wanted,
    retainedFromMs,
    nowMs,
    offsetMinutes,
    retentionDays: server.retentionDays,
    coldStage,
  };
}

/** The buckets that overlap a range and have not expired. */
export function planWindow(wanted: TimeRange, server: ServerTime, coldStage = false): BucketWindow {
  const window = windowAt(chooseBucket(wanted, server, coldStage), wanted, server, coldStage);
  if (window.fromMs >= window.toMs) {
    const days = retentionDays(server, window.bucket, coldStage);
    throw new WidgetError('past-retention', ({ msg }) =>
      msg(str`Data this old is no longer kept (days kept: ${days}). Choose a later range.`),
    );
  }
  return window;
}

/** A range out to the edges of the buckets that it is read in. What has expired stays in it, and no future is added. */
export function toWholeBuckets(wanted: TimeRange, server: ServerTime, coldStage = false): TimeRange {
  const { fromMs, toMs } = windowAt(chooseBucket(wanted, server, coldStage), wanted, server, coldStage);
  return { fromMs: Math.min(fromMs, wanted.fromMs), toMs: Math.max(wanted.toMs, Math.min(toMs, server.nowMs)) };
}

/** The same range in each larger size of bucket that still fits in it, finest first. */
export function coarserWindows(window: BucketWindow): BucketWindow[] {
  const { wanted, coldStage } = window;
  return (Object.keys(BUCKET_MS) as Bucket[])
    .filter(
      (bucket) => BUCKET_MS[bucket] > BUCKET_MS[window.bucket] && BUCKET_MS[bucket] <= window.toMs - window.fromMs,
    )
    .map((bucket) => windowAt(bucket, wanted, window, coldStage));
}

export function windowDuration({ fromMs, toMs, bucket, offsetMinutes, coldStage }: BucketWindow): Duration {
  return toDuration(fromMs, toMs - 1, bucket.toUpperCase() as BucketSize, offsetMinutes, coldStage);
}

/**
 * Widens a window by `margin` hours (or days, for day buckets) at both ends, within OAP's limit on buckets. See
 * `withDaylightSavingMargin` for why.
 */
export function padWindow(window: BucketWindow, margin: number): BucketWindow {
  const bucketMs = BUCKET_MS[window.bucket];
  const spareBuckets = MAX_BUCKETS - (window.toMs - window.fromMs) / bucketMs;
  const padMs = Math.min(margin * Math.max(HOUR_MS, bucketMs), Math.floor(spareBuckets / 2) * bucketMs);
  return { ...window, fromMs: window.fromMs - padMs, toMs: window.toMs + padMs };
}
