import { str, type Locale } from '../text/locale.js';
import { BUCKET_MS, type BucketRange } from '../time/buckets.js';
import type { Comparison } from './chart.js';
import { describeBuckets, describeRange, formatMove, formatTotal, type Zones } from './describe.js';
import type { Unit } from './metric.js';

/** Why a range has no comparison. */
export function describeNoComparison({ msg }: Locale, { fromMs, bucket }: BucketRange, nowMs: number): string {
  return fromMs + BUCKET_MS[bucket] > nowMs
    ? msg('Nothing to compare yet.')
    : msg('No comparison: the previous period is no longer kept.');
}

/** How the totals moved, and a sentence on what was set against what. `range` is that of the whole chart. */
export function describeComparison(
  locale: Locale,
  comparison: Comparison,
  range: BucketRange,
  unit: Unit,
  zones: Zones,
): { change?: string; sentence: string } {
  const { msg } = locale;
  const [current, previous] = [comparison.current, comparison.previous].map((period) =>
    period.total === null ? msg('no data') : formatTotal(locale, period, unit),
  );
  const { bucket } = comparison;
  // The subheading already names the time zone of the chart's buckets. Buckets of another size must name their own.
  const describePrevious = bucket === range.bucket ? describeBuckets : describeRange;
  const dates = describeBuckets(locale, { ...comparison.current.range, bucket }, zones);
  const previousDates = describePrevious(locale, { ...comparison.previous.range, bucket }, zones);
  const sentence = {
    minute: msg(str`${current} in ${dates} against ${previous} in ${previousDates}. Complete minutes only.`),
    hour: msg(str`${current} in ${dates} against ${previous} in ${previousDates}. Complete hours only.`),
    day: msg(str`${current} in ${dates} against ${previous} in ${previousDates}. Complete days only.`),
  }[bucket];
  return { change: formatMove(locale, comparison.current, comparison.previous, unit), sentence };
}
