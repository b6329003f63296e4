import { html, nothing } from 'lit';
import { str, type Locale } from '../../../src/locale.js';
import { describeRange, formatAmount, formatChange, type Zones } from '../../../src/metrics/describe.js';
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
  const [currentRange, previousRange] = periods.map((period) =>
    describeRange(locale, { ...period.range, bucket: range.bucket }, zones),
  );
  const sentence = {
    minute: msg(str`${current} against ${previous} in the previous period, counting complete minutes.`),
    hour: msg(str`${current} against ${previous} in the previous period, counting complete hours.`),
    day: msg(str`${current} against ${previous} in the previous period, counting complete days.`),
  }[range.bucket];
  const change = formatChange(locale, comparison.current.total, comparison.previous.total, unit);
  return html`<span title=${msg(str`${currentRange}, against ${previousRange}`)}
    >${change ? [html`<strong>${change}</strong>`, ' · '] : nothing}${sentence}</span
  >`;
}
