// From a chart's numbers to what its plot, legend and table show.
import { str, type Locale } from '../../../src/text/locale.js';
import type { Metric } from '../../../src/metrics/catalog.js';
import { bucketRange, type ChartSeries } from '../../../src/metrics/chart.js';
import { describeBuckets, formatAmount, formatExact, oapNoon, type Zones } from '../../../src/metrics/describe.js';
import { orderSeries, seriesLabels } from '../../../src/metrics/labels.js';
import type { LoadedChart } from '../../../src/metrics/load-chart.js';
import { BUCKET_MS } from '../../../src/time/buckets.js';
import { tickLabel, tickInterval, timeTicks } from '../../../src/time/ticks.js';
import { DAY_MS } from '../../../src/time/zone.js';
import { COLOR_COUNT, lookOf, MINOR_LOOK, PLAIN_LOOK } from '../plot/looks.js';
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
}

export interface ShownSeries extends ChartSeries, PlotSeries {
  isHidden: boolean;
}

/** In the legend's order. Those left without a colour are grey. */
export function shownSeries({ locale, metric, loaded }: ChartView, hidden: ReadonlySet<string>): ShownSeries[] {
  const series = orderSeries(metric, loaded.chart.series);
  const labels = seriesLabels(locale, metric, series);
  const names = series.map(({ name }) => name);
  const major = names.filter((name) => !hidden.has(name)).slice(0, COLOR_COUNT);
  return series.map((each, position) => {
    const isMajor = !each.joined && (position < COLOR_COUNT || major.includes(each.name));
    const look = !metric.label ? PLAIN_LOOK : isMajor ? lookOf(each.name, major) : MINOR_LOOK;
    return { ...each, label: labels[position], look, isHidden: hidden.has(each.name) };
  });
}

/** Whether one series is so large that the others would lie flat, as happens with cache reads. */
export function needsLogScale(series: readonly PlotSeries[]): boolean {
  const [greatest, ...others] = series
    .slice(0, COLOR_COUNT)
    .map(({ values }) => Math.max(...values.map((value) => value ?? 0)))
    .filter(Boolean)
    .sort((a, b) => b - a);
  return greatest > DROWNING_RATIO * others[Math.floor(others.length / 2)];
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
