import { BUCKET_MS, coarserWindows, floorToBucket, type BucketWindow } from '../time/buckets.js';
import type { CalendarShift } from '../time/range.js';
import { countEndedBy, countStartedBefore, sliceFrame, type Frame } from './frame.js';

/** Two windows at one step. */
export interface ComparisonPlan {
  current: BucketWindow;
  previous: BucketWindow;
  shift?: CalendarShift;
}

function planAtStep(current: BucketWindow, shift?: CalendarShift): ComparisonPlan | undefined {
  const bucketMs = BUCKET_MS[current.bucket];
  const completeMs = Math.floor((Math.min(current.nowMs, current.toMs) - current.fromMs) / bucketMs) * bucketMs;
  const fromMs = shift ? floorToBucket(shift.fromMs, current) : current.fromMs - completeMs;
  const toMs = shift?.isWhole ? current.fromMs : Math.min(fromMs + completeMs, current.fromMs);
  return fromMs < toMs && fromMs >= current.retainedFromMs
    ? { current, previous: { ...current, fromMs, toMs }, shift }
    : undefined;
}

/**
 * What to compare, at the finest step that OAP still holds for both periods. The previous one starts at `shift`, or
 * else ends where the current one starts. Undefined where no bucket has ended, or no step reaches back far enough.
 */
export function planComparison(window: BucketWindow, shift?: CalendarShift): ComparisonPlan | undefined {
  return [window, ...coarserWindows(window)].map((each) => planAtStep(each, shift)).find(Boolean);
}

/** Two runs of complete buckets that do not overlap. They are equally long, unless they are whole calendar periods. */
export function comparableFrames(
  current: Frame,
  paddedPrevious: Frame,
  { current: { bucket, retainedFromMs, nowMs, wanted }, shift }: ComparisonPlan,
): [current: Frame, previous: Frame] | undefined {
  const retained = countStartedBefore(paddedPrevious, retainedFromMs);
  const limit = countStartedBefore(paddedPrevious, current.edgesMs[0] - BUCKET_MS[bucket] / 2);
  const first = shift ? countEndedBy(paddedPrevious, shift.fromMs) : retained;
  if (first < retained || first >= limit) return undefined;
  const buckets = shift?.isWhole
    ? countEndedBy(current, wanted.toMs)
    : Math.min(countEndedBy(current, nowMs), limit - first);
  const start = shift ? first : limit - buckets;
  const end = shift?.isWhole ? limit : start + buckets;
  return buckets > 0 ? [sliceFrame(current, 0, buckets), sliceFrame(paddedPrevious, start, end)] : undefined;
}
