import { BUCKET_MS, coarserWindows, floorToBucket, type BucketWindow } from '../time/buckets.js';
import type { CalendarShift } from '../time/calendar-shift.js';
import { countEndedBy, countStartedBefore, sliceFrame, type DataFrame } from './data-frame.js';

/** The two windows to compare, with buckets of one size. */
export interface ComparisonPlan {
  current: BucketWindow;
  previous: BucketWindow;
  shift?: CalendarShift;
}

function planForBucketSize(current: BucketWindow, shift?: CalendarShift): ComparisonPlan | undefined {
  const bucketMs = BUCKET_MS[current.bucket];
  const completeMs = Math.floor((Math.min(current.nowMs, current.toMs) - current.fromMs) / bucketMs) * bucketMs;
  const fromMs = shift ? floorToBucket(shift.fromMs, current) : current.fromMs - completeMs;
  const toMs = shift?.isWhole ? current.fromMs : Math.min(fromMs + completeMs, current.fromMs);
  return fromMs < toMs && fromMs >= current.retainedFromMs
    ? { current, previous: { ...current, fromMs, toMs }, shift }
    : undefined;
}

/**
 * Picks the windows to compare, with the smallest buckets that OAP still holds for both. The previous one starts at
 * `shift`, or else ends where the current one starts. Undefined if no bucket has ended yet, or OAP holds nothing that
 * far back.
 */
export function planComparison(window: BucketWindow, shift?: CalendarShift): ComparisonPlan | undefined {
  return [window, ...coarserWindows(window)].map((each) => planForBucketSize(each, shift)).find(Boolean);
}

/**
 * Cuts the loaded frames to two periods of complete buckets that do not overlap. They are equally long, unless they are
 * whole calendar periods. Undefined if no such periods are left.
 */
export function comparableFrames(
  current: DataFrame,
  paddedPrevious: DataFrame,
  { current: { bucket, retainedFromMs, nowMs, wanted }, shift }: ComparisonPlan,
): [current: DataFrame, previous: DataFrame] | undefined {
  // These are indexes of buckets in `paddedPrevious`.
  const firstRetained = countStartedBefore(paddedPrevious, retainedFromMs);
  const currentStart = countStartedBefore(paddedPrevious, current.edgesMs[0] - BUCKET_MS[bucket] / 2);
  const first = shift ? countEndedBy(paddedPrevious, shift.fromMs) : firstRetained;
  if (first < firstRetained || first >= currentStart) return undefined;
  const buckets = shift?.isWhole
    ? countEndedBy(current, wanted.toMs)
    : Math.min(countEndedBy(current, nowMs), currentStart - first);
  const start = shift ? first : currentStart - buckets;
  const end = shift?.isWhole ? currentStart : start + buckets;
  return buckets > 0 ? [sliceFrame(current, 0, buckets), sliceFrame(paddedPrevious, start, end)] : undefined;
}
