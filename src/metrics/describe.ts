// Metric values, labels and ranges as words.
import { formatCompact, formatDuration, formatPercent, NOT_REPORTED } from '../text/format.js';
import { str, type Locale } from '../text/locale.js';
import { SECOND_MS } from '../time/zone.js';
import type { Unit } from './metric.js';

export * from './describe-range.js';

/** Short, for a legend or an axis. */
export function formatAmount(locale: Locale, value: number | null, unit: Unit): string {
  if (value === null) return NOT_REPORTED;
  switch (unit) {
    case 'percent':
      return formatPercent(locale, value);
    case 'seconds':
      return formatDuration(locale, value * SECOND_MS);
    case 'milliseconds':
      return formatDuration(locale, value);
    case 'usd':
      // Two digits of a small amount, so that it never reads as $0.00.
      return formatUsd(locale, value, value > 0 && value < 0.1 ? 1 - Math.floor(Math.log10(value)) : 2);
    default:
      return formatCompact(locale, value);
  }
}

function formatUsd(locale: Locale, value: number, maximumFractionDigits: number): string {
  return locale.number(value, { style: 'currency', currency: 'USD', maximumFractionDigits });
}

/** With every digit that OAP stores, where the unit has them. */
export function formatExact(locale: Locale, value: number | null, unit: Unit): string {
  if (value !== null && unit === 'usd') return formatUsd(locale, value, 6);
  return value !== null && (unit === 'tokens' || unit === 'count')
    ? locale.number(value)
    : formatAmount(locale, value, unit);
}

/** How a total moved: in percent, or in points for a share. Undefined where either side is missing. */
export function formatChange(
  locale: Locale,
  current: number | null,
  previous: number | null,
  unit: Unit,
): string | undefined {
  if (current === null || previous === null) return undefined;
  const options = { signDisplay: 'exceptZero', maximumFractionDigits: 1 } as const;
  if (unit === 'percent') return locale.msg(str`${locale.number(current - previous, options)} pts`);
  if (previous === 0 && current > 0) return `+${formatAmount(locale, current, unit)}`;
  return locale.number(current / previous - 1 || 0, { ...options, style: 'percent' });
}
