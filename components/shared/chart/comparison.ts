import { html, nothing } from 'lit';
import { str, type Locale } from '../../../src/text/locale.js';
import {
  describeBuckets,
  describeRange,
  formatAmount,
  formatChange,
  type Zones,
} from '../../../src/metrics/describe.js';
import type { LoadedChart } from '../../../src/metrics/load-chart.js';
import type { Unit } from '../../../src/metrics/metric.js';

/** How the totals moved against the previous period, or why that cannot be said. */
export function renderComparison(locale: Locale, loaded: LoadedChart, unit: Unit, zones: Zones): unknown {
  const { msg } = locale;
  const { comparison, range, timesMs } = loaded.chart;
  if (!comparison) {
    return (timesMs[1] ?? range.toMs) > loaded.nowMs
      ? msg('Nothing to compare yet.')
      : msg('No comparison: the previous period is past OAP’s retention.');
  }
  const periods = [comparison.current, comparison.previous];
  const [current, previous] = periods.map(({ total }) =>
    total === null ? msg('no data') : formatAmount(locale, total, unit),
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
  const change = formatChange(locale, comparison.current.total, comparison.previous.total, unit);
  return html`${change ? [html`<strong>${change}</strong>`, ' · '] : nothing}${sentence}`;
}
