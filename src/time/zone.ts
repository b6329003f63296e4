// Calendar arithmetic is done on "wall" times: epoch milliseconds shifted so that their UTC fields read as a
// clock in the zone does. Nothing then passes through the browser's own zone.
import { tzOffset } from '@date-fns/tz/tzOffset';

export const SECOND_MS = 1000;
export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;
export const WEEK_MS = 7 * DAY_MS;

/** An IANA name, a fixed offset in minutes east of UTC (all that OAP tells of its zone), or the browser's zone. */
export type Zone = string | number | undefined;

export function toWall(epochMs: number, zone: Zone): number {
  if (typeof zone === 'number') return epochMs + zone * MINUTE_MS;
  const date = new Date(epochMs);
  return epochMs + Math.round((zone ? tzOffset(zone, date) : -date.getTimezoneOffset()) * MINUTE_MS);
}

/** Converts a wall time to an instant, using the zone's offset at `shiftMs` before or after it. */
function underOffsetNear(wallMs: number, zone: Zone, shiftMs: number): number {
  return wallMs - (toWall(wallMs + shiftMs, zone) - (wallMs + shiftMs));
}

/** Every instant at which clocks show this time, earliest first: none in a skipped hour, two in a repeated one. */
export function instantsOf(wallMs: number, zone: Zone): number[] {
  const candidates = new Set([-DAY_MS, DAY_MS].map((shiftMs) => underOffsetNear(wallMs, zone, shiftMs)));
  return [...candidates].filter((epochMs) => toWall(epochMs, zone) === wallMs);
}

/** Takes the first of a repeated time, and moves a skipped one forward. */
export function fromWall(wallMs: number, zone: Zone): number {
  return instantsOf(wallMs, zone)[0] ?? underOffsetNear(wallMs, zone, -DAY_MS);
}

/** Rounds a wall time down to a multiple of `unitMs`. Weeks start on Monday. */
export function floorWall(wallMs: number, unitMs: number): number {
  // The first Monday of 1970 was 5 January.
  const originMs = unitMs % WEEK_MS === 0 ? 4 * DAY_MS : 0;
  return Math.floor((wallMs - originMs) / unitMs) * unitMs + originMs;
}

/** The wall time that starts the period of `months` months holding `wallMs`, or one `periods` later. */
export function floorWallToMonths(wallMs: number, months: number, periods = 0): number {
  const date = new Date(wallMs);
  return Date.UTC(date.getUTCFullYear(), (Math.floor(date.getUTCMonth() / months) + periods) * months);
}
