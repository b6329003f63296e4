import type { Locale } from './locale.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, toWall } from '../time/zone.js';

/** Stands where a value was not reported, so that it never reads as zero. */
export const NOT_REPORTED = '–';

/** One decimal, but never rounded to a 0% or 100% that it is not. */
export function formatPercent(locale: Locale, percent: number): string {
  const format = (value: number) => locale.number(value / 100, { style: 'percent', maximumFractionDigits: 1 });
  if (percent > 0 && percent < 0.05) return `<${format(0.1)}`;
  return percent >= 99.95 && percent < 100 ? `>${format(99.9)}` : format(percent);
}

/** 1,234,567 as 1.23M. Whole digits are never rounded: German has no short thousands, and 610.000 would look exact. */
export function formatCompact(locale: Locale, value: number): string {
  return locale.number(value, {
    notation: 'compact',
    maximumSignificantDigits: 3,
    maximumFractionDigits: 0,
    roundingPriority: 'morePrecision',
  });
}

function withUnit(locale: Locale, value: number, unit: string, maximumFractionDigits = 0): string {
  // Only English has narrow units that read well: German's give “4h 58 Min.”, and Japanese's are in Latin letters.
  const unitDisplay = locale.tag.startsWith('en') ? 'narrow' : 'short';
  return locale.number(value, { style: 'unit', unit, unitDisplay, maximumFractionDigits });
}

const DURATION_UNITS = [
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
  ['second', SECOND_MS],
] as const;

/** The two largest units: 450ms, 12.3s, 4m 5s, 2h 10m, 3d 4h. */
export function formatDuration(locale: Locale, durationMs: number): string {
  if (durationMs < 999.5) return withUnit(locale, durationMs, 'millisecond');
  if (durationMs < 59_950) return withUnit(locale, durationMs / 1000, 'second', 1);
  const wholeSecondsMs = Math.round(durationMs / 1000) * 1000;
  const largest = DURATION_UNITS.findIndex(([, unitMs]) => wholeSecondsMs >= unitMs);
  const [[unit, unitMs], [smallUnit, smallUnitMs]] = DURATION_UNITS.slice(largest);
  const rest = Math.floor((wholeSecondsMs % unitMs) / smallUnitMs);
  const head = withUnit(locale, Math.floor(wholeSecondsMs / unitMs), unit);
  return rest > 0 ? `${head} ${withUnit(locale, rest, smallUnit)}` : head;
}

export function formatBytes(locale: Locale, bytes: number): string {
  if (bytes < 1000) return withUnit(locale, bytes, 'byte');
  return bytes < 999_950 ? withUnit(locale, bytes / 1e3, 'kilobyte', 1) : withUnit(locale, bytes / 1e6, 'megabyte', 1);
}

const INSTANT_STYLES = {
  day: { year: 'numeric', month: 'short', day: 'numeric' },
  minute: { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' },
  minuteWithYear: { year: 'numeric', month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' },
  second: { hour: '2-digit', minute: '2-digit', second: '2-digit' },
  full: {
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    fractionalSecondDigits: 3,
    timeZoneName: 'short',
  },
} as const satisfies Record<string, Intl.DateTimeFormatOptions>;

/** The furthest from 1970 that a `Date` can be. */
export const MAX_DATE_MS = 8.64e15;

/** The style for times that are shown together: all get a year, unless all lie in the year of `nowMs`. */
export function minuteStyle(
  instantsMs: number[],
  timeZone: string | undefined,
  nowMs = Date.now(),
): 'minute' | 'minuteWithYear' {
  const yearOf = (epochMs: number) => new Date(toWall(epochMs, timeZone)).getUTCFullYear();
  const year = yearOf(nowMs);
  return instantsMs.every((epochMs) => yearOf(epochMs) === year) ? 'minute' : 'minuteWithYear';
}

/**
 * An instant on the 24-hour clock. `timeZone` undefined is the browser's. `minute` adds the year to a date in another
 * year than that of `nowMs`.
 */
export function formatInstant(
  locale: Locale,
  epochMs: number,
  timeZone: string | undefined,
  style: keyof typeof INSTANT_STYLES = 'minute',
  nowMs?: number,
): string {
  if (!(Math.abs(epochMs) <= MAX_DATE_MS)) return NOT_REPORTED;
  const options = INSTANT_STYLES[style === 'minute' ? minuteStyle([epochMs], timeZone, nowMs) : style];
  return locale.dateFormat(timeZone, { ...options, hourCycle: 'h23' }).format(epochMs);
}
