import type { TimeRange } from '../../time/range.js';
import { DAY_MS } from '../../time/zone.js';

const OFFERED_DAYS = [7, 30, 365];

/** The shortest usual range up to the present that holds this one and at least a day more. Undefined past a year. */
export function widerDays({ fromMs }: TimeRange, nowMs: number): number | undefined {
  return OFFERED_DAYS.find((days) => nowMs - days * DAY_MS < fromMs - DAY_MS);
}
