// Metric values, labels and ranges as words.
import {
  formatCompact,
  formatDuration,
  formatInstant,
  formatPercent,
  minuteStyle,
  NOT_REPORTED,
} from '../text/format.js';
import { ALL_AGENTS } from '../oap/server.js';
import { str, type Locale } from '../text/locale.js';
import type { BucketRange } from '../time/buckets.js';
import { HOUR_MS, SECOND_MS, toWall } from '../time/zone.js';
import type { Certainty, Total } from './chart.js';
import type { Unit } from './metric.js';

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

/** Puts "≈" before an estimate, and "at least" before a lower bound. */
export function markAmount(locale: Locale, amount: string, { estimated, isLowerBound }: Certainty = {}): string {
  const marked = estimated ? `≈\u00a0${amount}` : amount;
  return isLowerBound ? locale.msg(str`at least ${marked}`) : marked;
}

export function formatTotal(locale: Locale, amount: Total, unit: Unit): string {
  return amount.total === null ? NOT_REPORTED : markAmount(locale, formatAmount(locale, amount.total, unit), amount);
}

/** As `formatChange`, with "≈" unless both totals are exact. */
export function formatMove(locale: Locale, current: Total, previous: Total, unit: Unit): string | undefined {
  const change = formatChange(locale, current.total, previous.total, unit);
  const estimated = [current, previous].some((each) => each.estimated || each.isLowerBound);
  return change && markAmount(locale, change, { estimated });
}

/** The time zones for naming buckets: the reader's for minutes and hours, and OAP's offset for days. */
export interface Zones {
  timeZone: string | undefined;
  offsetMinutes: number;
  /** The present; dates in its year are shown without a year. By default the browser's clock. */
  nowMs?: number;
}

/** Noon of a day bucket as a wall time. Noon has OAP's date even if daylight saving moved the bucket by an hour. */
export const oapNoon = (startMs: number, offsetMinutes: number) => toWall(startMs + 12 * HOUR_MS, offsetMinutes);

/** One bucket or many: "Sep 25, 17:00 – Sep 26, 18:00", or "Sep 12 – 26, 2026". */
export function describeBuckets(locale: Locale, { fromMs, toMs, bucket }: BucketRange, zones: Zones): string {
  if (bucket === 'day') {
    return locale
      .dateFormat('UTC', { year: 'numeric', month: 'short', day: 'numeric' })
      .formatRange(oapNoon(fromMs, zones.offsetMinutes), oapNoon(toMs - 24 * HOUR_MS, zones.offsetMinutes));
  }
  // `formatRange` would show the two ends of a repeated hour as one time.
  const style = minuteStyle([fromMs, toMs], zones.timeZone, zones.nowMs);
  const [from, to] = [fromMs, toMs].map((atMs) => formatInstant(locale, atMs, zones.timeZone, style, zones.nowMs));
  const datePart = (text: string) => text.replace(/\d\d\D\d\d$/, '');
  return `${from} – ${datePart(from) === datePart(to) && datePart(to) !== to ? to.slice(datePart(to).length) : to}`;
}

/** As `describeBuckets`, and for days it adds OAP's UTC offset, since they may not be the reader's days. */
export function describeRange(locale: Locale, range: BucketRange, zones: Zones): string {
  const buckets = describeBuckets(locale, range, zones);
  return range.bucket === 'day' ? `${buckets} (${describeDays(locale, zones.offsetMinutes)})` : buckets;
}

export function describeDays({ msg }: Locale, offsetMinutes: number): string {
  const offset = new Date(Math.abs(offsetMinutes) * 60_000).toISOString().slice(11, 16);
  const zone = `UTC${offsetMinutes < 0 ? '−' : '+'}${offset}`;
  return msg(str`days in ${zone}`);
}

export const describeAgent = ({ msg }: Locale, name: string) => (name === ALL_AGENTS ? msg('All agents') : name);

/** Says that OAP cut a list of names short, if it did. */
export function describeCut(locale: Locale, cutAt: number | undefined): string {
  if (!cutAt) return '';
  return locale.msg(
    str`Only ${locale.number(cutAt)} names can be listed, so some may be missing. Choose a shorter range.`,
  );
}
