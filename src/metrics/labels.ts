import { shortModelNames } from '../prices/model-id.js';
import { str, type Locale, type Phrase } from '../text/locale.js';
import type { ChartSeries } from './chart.js';
import type { Metric } from './metric.js';

const LABELS = new Map<string, Phrase>([
  ['input', ({ msg }) => msg('Input')],
  ['output', ({ msg }) => msg('Output')],
  ['cacheRead', ({ msg }) => msg('Cache read')],
  ['cacheCreation', ({ msg }) => msg('Cache write')],
  ['main', ({ msg }) => msg('Main')],
  ['subagent', ({ msg }) => msg('Subagent')],
  ['auxiliary', ({ msg }) => msg('Auxiliary')],
  ['user', ({ msg }) => msg('User')],
  ['cli', ({ msg }) => msg('CLI')],
  ['added', ({ msg }) => msg('Added')],
  ['removed', ({ msg }) => msg('Removed')],
  ['accept', ({ msg }) => msg('Accepted')],
  ['reject', ({ msg }) => msg('Rejected')],
  ['returned', ({ msg }) => msg('Returned')],
  ['failed', ({ msg }) => msg('Failed')],
  ['interrupted', ({ msg }) => msg('Interrupted')],
  ['', ({ msg }) => msg('(not named)')],
]);

/** A label value in the reader's language. Senders can add new values, and those are shown as OAP sends them. */
export function labelText(locale: Locale, name: string): string {
  return LABELS.get(name)?.(locale) ?? name;
}

/** Sorts known labels into their usual order, ahead of all others. */
export function labelRank(name: string): number {
  return (name && [...LABELS.keys()].indexOf(name) + 1) || Number.MAX_SAFE_INTEGER;
}

/** What a chart calls each of its series. */
export function seriesLabels(locale: Locale, metric: Metric, series: readonly ChartSeries[]): string[] {
  if (!metric.label || metric.dividedBy) return series.map(() => metric.title(locale));
  if (metric.groupBy)
    return series.map(({ name, joined }) => (joined ? locale.msg(str`Others (${locale.number(joined)})`) : name));
  const names = series.map(({ name }) => name);
  return (metric.label === 'model' ? shortModelNames(names) : names).map((name) => labelText(locale, name));
}

/** Known labels in their usual order, then the rest biggest first, and last the series that joins others. */
export function orderSeries({ groupBy }: Metric, series: readonly ChartSeries[]): ChartSeries[] {
  const rankOf = ({ name, joined = 0 }: ChartSeries) => (groupBy ? joined : labelRank(name));
  return series.toSorted((a, b) => rankOf(a) - rankOf(b) || (b.total ?? 0) - (a.total ?? 0));
}
