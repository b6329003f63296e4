import type { Locale } from './locale.js';

/** Stands where a value was not reported, so that it never reads as zero. */
export const NOT_REPORTED = '–';

/** 1,234,567 as 1.23M. */
export function formatCompact(locale: Locale, value: number): string {
  return locale.number(value, { notation: 'compact', maximumSignificantDigits: 3 });
}

/** One decimal, but never rounded to a 0% or 100% that it is not. */
export function formatPercent(locale: Locale, percent: number): string {
  const format = (value: number) => locale.number(value / 100, { style: 'percent', maximumFractionDigits: 1 });
  if (percent > 0 && percent < 0.05) return `<${format(0.1)}`;
  return percent >= 99.95 && percent < 100 ? `>${format(99.9)}` : format(percent);
}

function withUnit(locale: Locale, value: number, unit: string, maximumFractionDigits = 0): string {
  return locale.number(value, { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits });
}

const DURATION_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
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

const MAX_DATE_MS = 8.64e15;

/** An instant on the 24-hour clock. `timeZone` undefined is the browser's. */
export function formatInstant(
  locale: Locale,
  epochMs: number,
  timeZone: string | undefined,
  style: keyof typeof INSTANT_STYLES = 'minute',
): string {
  if (!(Math.abs(epochMs) <= MAX_DATE_MS)) return NOT_REPORTED;
  return locale.dateFormat(timeZone, { ...INSTANT_STYLES[style], hourCycle: 'h23' }).format(epochMs);
}
