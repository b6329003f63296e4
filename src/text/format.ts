import type { Locale } from './locale.js';
import { toWall } from '../time/zone.js';

// In a file of their own, which only the widgets that show amounts load.
export * from './format-amounts.js';

/** Stands where a value was not reported, so that it never reads as zero. */
export const NOT_REPORTED = '–';

/** One decimal, but never rounded to a 0% or 100% that it is not. */
export function formatPercent(locale: Locale, percent: number): string {
  const format = (value: number) => locale.number(value / 100, { style: 'percent', maximumFractionDigits: 1 });
  if (percent > 0 && percent < 0.05) return `<${format(0.1)}`;
  return percent >= 99.95 && percent < 100 ? `>${format(99.9)}` : format(percent);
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

export const MAX_DATE_MS = 8.64e15;

/** The style for instants that are read together: all name their year, unless all are in that of `nowMs`. */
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
