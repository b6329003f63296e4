import { addUnits, unitNamed, type RangeInputs, type TimeRange } from './range.js';
import { DAY_MS } from './zone.js';

/** Where the calendar period before a range starts. */
export interface CalendarShift {
  fromMs: number;
  /** The range is whole days, weeks or months, and has ended. */
  isWhole: boolean;
}

/**
 * Finds the calendar period to compare a range with, if `from` is rounded to days or longer units. It goes back by as
 * many units as the range has reached into: one week for `now/w`, and three days for `now-2d/d`.
 */
export function calendarShift(
  { from, timeZone }: RangeInputs,
  range: TimeRange,
  nowMs: number,
): CalendarShift | undefined {
  const unit = unitNamed(/\/\s*([a-z]+)[^/]*$/i.exec(from ?? '')?.[1] ?? '');
  if (!unit || (unit.months === undefined && unit.ms < DAY_MS)) return undefined;
  const moved = (units: number) => addUnits(range.fromMs, units, unit, timeZone);
  const endMs = Math.min(range.toMs, nowMs);
  let count = 1;
  while (moved(count) < endMs) count++;
  return { fromMs: moved(-count), isWhole: moved(count) === endMs };
}
