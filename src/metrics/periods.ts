import type { Demand, OapClient } from '../oap/client.js';
import type { Bucket } from '../time/buckets.js';
import { calendarShift } from '../time/calendar-shift.js';
import type { RangeInputs } from '../time/range.js';
import { comparableFrames, planComparison } from './compare.js';
import { loadFrame, loadPaddedFrame, type DataFrame, type FrameQuery } from './data-frame.js';

export interface ComparedFrames {
  current: DataFrame;
  previous: DataFrame;
  bucket: Bucket;
}

/** The complete buckets of a range, and the period before them. Null where there are no such two. */
export async function loadComparedFrames(
  client: OapClient,
  query: FrameQuery,
  range: RangeInputs,
  demand: Demand,
): Promise<ComparedFrames | null> {
  const { window } = query;
  const plan = planComparison(window, calendarShift(range, window.wanted, window.nowMs));
  if (!plan) return null;
  // If the buckets are the range's own, the first query equals the one for the range, and the client sends it once.
  const frames = await Promise.all([
    loadFrame(client, { ...query, window: plan.current }, demand),
    loadPaddedFrame(client, { ...query, window: plan.previous }, demand),
  ]);
  const periods = comparableFrames(...frames, plan);
  return periods ? { current: periods[0], previous: periods[1], bucket: plan.current.bucket } : null;
}
