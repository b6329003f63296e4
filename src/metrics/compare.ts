import { BUCKET_MS, type BucketWindow } from '../time/buckets.js';
import { countEndedBy, countStartedBefore, sliceFrame, type Frame } from './frame.js';

/**
 * The window of as many buckets as have ended in this one, just before it. Undefined where none has ended, or where
 * that period is past retention.
 */
export function previousWindow(window: BucketWindow, nowMs: number): BucketWindow | undefined {
  const bucketMs = BUCKET_MS[window.bucket];
  const completeBuckets = Math.floor((Math.min(nowMs, window.toMs) - window.fromMs) / bucketMs);
  const fromMs = window.fromMs - completeBuckets * bucketMs;
  return completeBuckets > 0 && fromMs >= window.retainedFromMs
    ? { ...window, fromMs, toMs: window.fromMs }
    : undefined;
}

/** Two runs of complete buckets, equally long, one ending where the other starts. */
export function comparableFrames(
  current: Frame,
  paddedPrevious: Frame,
  { bucket, retainedFromMs }: BucketWindow,
  nowMs: number,
): [current: Frame, previous: Frame] | undefined {
  const end = countStartedBefore(paddedPrevious, current.edgesMs[0] - BUCKET_MS[bucket] / 2);
  const available = end - countStartedBefore(paddedPrevious, retainedFromMs);
  const buckets = Math.min(countEndedBy(current, nowMs), available);
  return buckets > 0 ? [sliceFrame(current, 0, buckets), sliceFrame(paddedPrevious, end - buckets, end)] : undefined;
}
