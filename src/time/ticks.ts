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
const multiples = (unitMs: number, counts: number[]) => counts.map((count) => count * unitMs);
const ROUND_INTERVALS_MS = [
  ...multiples(1, [1, 2, 5, 10, 20, 50, 100, 200, 500]),
  ...multiples(SECOND_MS, [1, 2, 5, 10, 15, 30]),
  ...multiples(MINUTE_MS, [1, 2, 5, 10, 15, 30]),
  ...multiples(HOUR_MS, [1, 2, 3, 6, 12]),
  ...multiples(DAY_MS, [1, 2, 4, 7, 14, 21]),
  ...multiples(MONTH_MS, [1, 2, 3, 6, 12]),
];

/** The smallest round interval between ticks that is at least `minIntervalMs`, the time that one label covers. */
export function tickInterval(minIntervalMs: number): number {
  return (
    ROUND_INTERVALS_MS.find((intervalMs) => intervalMs >= minIntervalMs) ??
    Math.ceil(minIntervalMs / (12 * MONTH_MS)) * 12 * MONTH_MS
  );
}

/** The instants from `fromMs` to `toMs`, both included, at which clocks in the zone show a multiple of the interval. */
export function timeTicks(fromMs: number, toMs: number, intervalMs: number, zone: Zone): number[] {
  const ticksMs: number[] = [];
  const startWallMs = toWall(fromMs, zone);
  const firstWallMs = floorWall(startWallMs, intervalMs);
  for (let index = 0; ; index++) {
    let atMs: number;
    // Short intervals count real time, so that a repeated hour keeps its ticks. Long ones follow the calendar.
    if (intervalMs <= HOUR_MS) atMs = fromMs + (firstWallMs - startWallMs) + index * intervalMs;
    else if (intervalMs < MONTH_MS) atMs = fromWall(firstWallMs + index * intervalMs, zone);
    else atMs = fromWall(floorWallToMonths(startWallMs, intervalMs / MONTH_MS, index), zone);
    if (!(atMs <= toMs)) return ticksMs;
    if (atMs >= fromMs) ticksMs.push(atMs);
  }
}

/** As short as the interval allows: Sep 2026, Sep 26, 18:05, 18:05:30 or 18:05:30.250. Midnight shows its date. */
export function tickLabel(locale: Locale, atMs: number, intervalMs: number, zone: Zone): string {
  const wallMs = toWall(atMs, zone);
  let options: Intl.DateTimeFormatOptions = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
  if (intervalMs >= MONTH_MS) options = { year: 'numeric', month: 'short' };
  else if (intervalMs >= DAY_MS || wallMs % DAY_MS === 0) options = { month: 'short', day: 'numeric' };
  else if (intervalMs < MINUTE_MS) {
    options.second = '2-digit';
    if (intervalMs < SECOND_MS) options.fractionalSecondDigits = 3;
  }
  return locale.dateFormat('UTC', options).format(wallMs);
}
