// From a chart's numbers to what its plot, legend and table show.
import { parseKeyword } from '../inputs/parse.js';
import { str, type Locale } from '../text/locale.js';
import type { Metric } from './catalog.js';
import { bucketRange, type ChartSeries, type Total } from './chart.js';
import {
  describeBuckets,
  formatAmount,
  formatExact,
  formatMove,
  formatTotal,
  oapNoon,
  type Zones,
} from './describe.js';
import { orderSeries, seriesLabels } from './labels.js';
import type { LoadedChart } from './load-chart.js';
import { BUCKET_MS } from '../time/buckets.js';
import { tickLabel, tickInterval, timeTicks } from '../time/ticks.js';
import { DAY_MS } from '../time/zone.js';
import { COLOR_COUNT, lookOf, MINOR_LOOK, PLAIN_LOOK, type AssignedLooks } from '../plot/looks.js';
import type { PlotSeries, PlotSpec, AxisTick } from '../plot/spec.js';

/** A series this many times the typical one flattens the others on a linear axis. */
const DROWNING_RATIO = 20;
const TICK_GAP_PX = 58;
const ROUND_SECONDS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400, 172_800, 432_000,
];

export interface ChartView {
  locale: Locale;
  metric: Metric;
  loaded: LoadedChart;
  zones: Zones;
  /** By default those of the page. A server gives each picture its own. */
  looks?: AssignedLooks;
}

export interface ShownSeries extends ChartSeries, PlotSeries {
  isHidden: boolean;
}

/** In the legend's order. Those left without a colour are grey. */
export function shownSeries({ locale, metric, loaded, looks }: ChartView, hidden: ReadonlySet<string>): ShownSeries[] {
  const series = orderSeries(metric, loaded.chart.series);
  const labels = seriesLabels(locale, metric, series);
  const names = series.map(({ name }) => name);
  const major = names.filter((name) => !hidden.has(name)).slice(0, COLOR_COUNT);
  return series.map((each, position) => {
    const isMajor = !each.joined && (position < COLOR_COUNT || major.includes(each.name));
    const look = !metric.label ? PLAIN_LOOK : isMajor ? lookOf(each.name, major, looks) : MINOR_LOOK;
    return { ...each, label: labels[position], look, isHidden: hidden.has(each.name) };
  });
}

/** Whether one series is so large that the others would lie flat, as happens with cache reads. */
function needsLogScale(series: readonly PlotSeries[]): boolean {
  const [greatest, ...others] = series
    .slice(0, COLOR_COUNT)
    .map(({ values }) => Math.max(...values.map((value) => value ?? 0)))
    .filter(Boolean)
    .sort((a, b) => b - a);
  return greatest > DROWNING_RATIO * others[Math.floor(others.length / 2)];
}

export const parseScale = (scale: string | null | undefined) => parseKeyword('scale', scale, ['auto', 'linear', 'log']);

/** Whether the y axis is logarithmic. Bars and shares never are. */
export function isLogScale(metric: Metric, series: readonly PlotSeries[], scale: 'auto' | 'linear' | 'log'): boolean {
  if (metric.bars || metric.unit === 'percent') return false;
  return scale === 'auto' ? metric.unit === 'tokens' && needsLogScale(series) : scale === 'log';
}

function xTicks({ locale, loaded, zones }: ChartView, widthPx: number): AxisTick[] {
  const { fromMs, toMs, bucket } = loaded.chart.range;
  const stepMs = tickInterval(Math.max(BUCKET_MS[bucket], ((toMs - fromMs) / widthPx) * TICK_GAP_PX));
  if (bucket !== 'day') {
    const { timeZone } = zones;
    return timeTicks(fromMs, toMs, stepMs, timeZone).map((at) => ({
      at,
      label: tickLabel(locale, at, stepMs, timeZone),
    }));
  }
  // A day's date goes under its middle, where its value is.
  const [firstMs, lastMs] = [fromMs, toMs - DAY_MS].map((startMs) => oapNoon(startMs, zones.offsetMinutes));
  return timeTicks(firstMs - DAY_MS, lastMs, stepMs, 0).map((wallMs) => ({
    at: wallMs + DAY_MS / 2 - zones.offsetMinutes * 60_000,
    label: tickLabel(locale, wallMs, stepMs, 0),
  }));
}

/** Each value stands in the middle of its bucket. */
export function plotSpec(view: ChartView, label: string, series: ShownSeries[]): PlotSpec {
  const { locale, metric, loaded, zones } = view;
  const { unit } = metric;
  const { range, timesMs } = loaded.chart;
  const isTime = unit === 'seconds' || unit === 'milliseconds';
  return {
    label,
    series: series.map((each) => (each.estimated ? { ...each, label: `${each.label} (≈)` } : each)),
    xs: timesMs.map((startMs) => startMs + BUCKET_MS[range.bucket] / 2),
    xRange: [range.fromMs, range.toMs],
    xTicks: (widthPx) => xTicks(view, widthPx),
    bars: metric.bars,
    yMax: unit === 'percent' ? 100 : undefined,
    yIntervals: isTime ? ROUND_SECONDS.map((seconds) => seconds * (unit === 'seconds' ? 1 : 1000)) : undefined,
    isWhole: unit !== 'usd' && unit !== 'seconds',
    formatAxis: (value) => (value === 0 && isTime ? locale.number(0) : formatAmount(locale, value, unit)),
    formatValue: (value) => formatExact(locale, value, unit),
    describe(index) {
      const bucket = bucketRange(loaded.chart, index);
      const isOpen = bucket.fromMs <= loaded.nowMs && loaded.nowMs < bucket.toMs;
      return {
        title: describeBuckets(locale, bucket, zones),
        note: isOpen ? locale.msg('Still in progress') : undefined,
      };
    },
  };
}

export function describeBucketSize({ locale: { msg }, loaded }: ChartView, covered: string): string {
  return {
    minute: msg(str`${covered} · per minute`),
    hour: msg(str`${covered} · per hour`),
    day: msg(str`${covered} · per day`),
  }[loaded.chart.range.bucket];
}

/** How a series moved, for the legend. With one series, the note below already gives its change. */
export function describeSeriesChange({ locale, metric, loaded }: ChartView, name: string): string | undefined {
  const { comparison, series } = loaded.chart;
  if (!comparison || series.length === 1) return undefined;
  const [current, previous] = [comparison.current, comparison.previous].map(
    (period): Total => period.series.find((each) => each.name === name) ?? { total: null },
  );
  return current.total === null && previous.total !== null
    ? locale.msg(str`was ${formatTotal(locale, previous, metric.unit)}`)
    : formatMove(locale, current, previous, metric.unit);
}
