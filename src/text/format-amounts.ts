import type { Locale } from './locale.js';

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
