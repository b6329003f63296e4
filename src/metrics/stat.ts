// A metric as one figure, with its change and its course over time.
import { parseKeyword } from '../inputs/parse.js';
import { str, type Locale } from '../text/locale.js';
import { metricOf, metricsOf, type Metric, type Unit } from './catalog.js';
import type { Chart, Comparison } from './chart.js';
import { describeCost, describeCostGaps, shownCostFacts } from './cost/describe.js';
import { describeComparison, describeNoComparison } from './describe-comparison.js';
import { formatAmount, formatExact, formatTotal, markAmount, type Zones } from './describe.js';
import { labelRank, labelText } from './labels.js';
import type { LoadedChart } from './load-chart.js';
import { describeExpired } from './notes.js';
import { addUp, sum, type Values } from './series.js';

export interface Stat {
  /** The total of the range, in the metric's unit. Null where nothing was reported. */
  value: number | null;
  /** With `compare`, the total of the previous period. */
  previous: number | null;
  /** Some of `value` is a cost worked out from tokens. */
  estimated: boolean;
}

/** Everything that a stat shows. */
export interface StatView {
  figure: string;
  /** The figure with all its digits. */
  exact: string;
  /** Such as "+40%". */
  change?: string;
  /** What it changed from, or why that cannot be said. */
  against?: string;
  /** The comparison in full, with both periods. */
  comparison?: string;
  /** One value for each bucket. */
  trend: Values;
  /** The trend in words. Undefined if it has no values. */
  trendLabel?: string;
  /** What the figure rests on or is made of, and the same in full. */
  note: string;
  fullNote: string;
}

/** Reads the `metric` attribute. */
export function statMetric(keyword: string | null | undefined): Metric {
  const chosen = parseKeyword('metric', keyword, ['tokens', ...metricsOf('agent').map((each) => each.keyword)]);
  if (chosen === 'tokens') return { ...metricOf('tokens', 'type'), title: ({ msg }) => msg('Tokens') };
  const metric = metricOf('agent', chosen);
  return metric.unit === 'usd' ? { ...metric, title: ({ msg }) => msg('Cost') } : metric;
}

export function toStat({ series, comparison, estimated = false }: Chart): Stat {
  return { value: sum(series.map(({ total }) => total)), previous: comparison?.previous.total ?? null, estimated };
}

/** Tokens that have no price are not "no data". */
export const isStatEmpty = (chart: Chart) => toStat(chart).value === null && !chart.unpriced?.length;

function describeParts(locale: Locale, { label, dividedBy, unit }: Metric, { series }: Chart): string {
  if (dividedBy) return locale.msg('The share of all that the model read that came from cache.');
  return (label ? series : [])
    .filter(({ total }) => total !== null)
    .sort((a, b) => labelRank(a.name) - labelRank(b.name))
    .map(({ name, total }) =>
      `${labelText(locale, name)} ${formatAmount(locale, total, unit)}`.replaceAll(' ', '\u00a0'),
    )
    .join(' · ');
}

/** The figure includes the bucket in progress and the change does not, so where they differ both totals are given. */
function describeBase(locale: Locale, { current, previous, bucket }: Comparison, value: number | null, unit: Unit) {
  const { msg } = locale;
  if (previous.total === null) return value === null ? undefined : msg('no data in the previous period');
  const [before, now] = [previous, current].map((period) => formatTotal(locale, period, unit));
  if (formatAmount(locale, current.total, unit) === formatAmount(locale, value, unit)) return msg(str`was ${before}`);
  const totals = `${before} → ${now}`;
  return {
    minute: msg(str`${totals} in complete minutes`),
    hour: msg(str`${totals} in complete hours`),
    day: msg(str`${totals} in complete days`),
  }[bucket];
}

function describeChange(locale: Locale, { unit }: Metric, { chart, nowMs }: LoadedChart, zones: Zones) {
  const { comparison, range } = chart;
  if (!comparison) return comparison === null ? { against: describeNoComparison(locale, range, nowMs) } : {};
  const { change, sentence } = describeComparison(locale, comparison, range, unit, zones);
  return { change, against: describeBase(locale, comparison, toStat(chart).value, unit), comparison: sentence };
}

export function describeStat(locale: Locale, metric: Metric, loaded: LoadedChart, zones: Zones): StatView {
  const { chart } = loaded;
  const cost = loaded.cost && shownCostFacts(loaded.cost, loaded.previousCost);
  const { value } = toStat(chart);
  const trend = addUp(chart.series, chart.timesMs.length);
  const peak = formatAmount(locale, Math.max(...trend.map((each) => each ?? 0)), metric.unit);
  const expired = describeExpired(locale, loaded.window);
  const clipped = expired && `${expired} `;
  const describeNote = (length: 'full' | 'short') => {
    if (!cost) return describeParts(locale, metric, chart);
    return value === null ? describeCostGaps(locale, cost) : describeCost(locale, cost, length);
  };
  return {
    figure: formatTotal(locale, { ...chart, total: value }, metric.unit),
    exact: markAmount(locale, formatExact(locale, value, metric.unit), value === null ? {} : chart),
    ...describeChange(locale, metric, loaded, zones),
    trend,
    trendLabel: value === null ? undefined : locale.msg(str`Highest: ${peak}`),
    note: clipped + describeNote('short'),
    fullNote: clipped + describeNote('full'),
  };
}
