import type { Locale } from '../text/locale.js';
import {
  DAY_MS,
  floorWall,
  floorWallToMonths,
  fromWall,
  HOUR_MS,
  MINUTE_MS,
  SECOND_MS,
  toWall,
  type Zone,
} from './zone.js';

const MONTH_MS = 30 * DAY_MS;
const times = (unitMs: number, counts: number[]) => counts.map((count) => count * unitMs);
const STEPS_MS = [
  ...times(1, [1, 2, 5, 10, 20, 50, 100, 200, 500]),
  ...times(SECOND_MS, [1, 2, 5, 10, 15, 30]),
  ...times(MINUTE_MS, [1, 2, 5, 10, 15, 30]),
  ...times(HOUR_MS, [1, 2, 3, 6, 12]),
  ...times(DAY_MS, [1, 2, 4, 7, 14, 21]),
  ...times(MONTH_MS, [1, 2, 3, 6, 12]),
];

/** The smallest round step that is at least `minStepMs`. Pass the time that one label's width covers. */
export function tickStep(minStepMs: number): number {
  return STEPS_MS.find((stepMs) => stepMs >= minStepMs) ?? Math.ceil(minStepMs / (12 * MONTH_MS)) * 12 * MONTH_MS;
}

/** The instants from `fromMs` to `toMs`, both included, at which clocks in the zone show a multiple of a `tickStep`. */
export function timeTicks(fromMs: number, toMs: number, stepMs: number, zone: Zone): number[] {
  const ticksMs: number[] = [];
  const startWallMs = toWall(fromMs, zone);
  const firstWallMs = floorWall(startWallMs, stepMs);
  for (let index = 0; ; index++) {
    let atMs: number;
    // Short steps count real time, so that a repeated hour keeps its ticks. Long ones follow the calendar.
    if (stepMs <= HOUR_MS) atMs = fromMs + (firstWallMs - startWallMs) + index * stepMs;
    else if (stepMs < MONTH_MS) atMs = fromWall(firstWallMs + index * stepMs, zone);
    else atMs = fromWall(floorWallToMonths(startWallMs, stepMs / MONTH_MS, index), zone);
    if (!(atMs <= toMs)) return ticksMs;
    if (atMs >= fromMs) ticksMs.push(atMs);
  }
}

/** As short as the step allows: Sep 2026, Sep 26, 18:05, 18:05:30 or 18:05:30.250. Midnight shows its date. */
export function tickLabel(locale: Locale, atMs: number, stepMs: number, zone: Zone): string {
  const wallMs = toWall(atMs, zone);
  let options: Intl.DateTimeFormatOptions = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
  if (stepMs >= MONTH_MS) options = { year: 'numeric', month: 'short' };
  else if (stepMs >= DAY_MS || wallMs % DAY_MS === 0) options = { month: 'short', day: 'numeric' };
  else if (stepMs < MINUTE_MS) {
    options.second = '2-digit';
    if (stepMs < SECOND_MS) options.fractionalSecondDigits = 3;
  }
  return locale.dateFormat('UTC', options).format(wallMs);
}
