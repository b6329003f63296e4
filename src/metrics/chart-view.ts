// From a chart's numbers to what its plot, legend and table show.
import { parseKeyword } from '../inputs/parse.js';
import { str, type Locale } from '../text/locale.js';
import { splitAlikeNames } from '../text/distinct-names.js';
import { allowsLog, bucketsPerBar, joinBuckets } from './bars.js';
import type { Metric } from './catalog.js';
import { bucketRange, type ChartSeries, type Total } from './chart.js';
import {
  describeBuckets,
  formatAmount,
  formatExact,
  formatMove,
  formatTotal,
  markAmount,
  oapNoon,
  type Zones,
} from './describe.js';
import { labelText, orderSeries, seriesLabels } from './labels.js';
import type { ChartQuery, LoadedChart } from './load-chart.js';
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

export type Scale = 'auto' | 'linear' | 'log';

export interface ShownSeries extends ChartSeries, PlotSeries {
  isHidden: boolean;
}

/** The metric's title, with the token types or the tool that narrow it. */
export function chartHeading(locale: Locale, { metric, types, tool }: ChartQuery): string {
  return [metric.title(locale), types?.map((type) => labelText(locale, type)).join(' + '), tool]
    .filter(Boolean)
    .join(' · ');
}

/** In the legend's order. Those left without a colour are grey. */
export function shownSeries({ locale, metric, loaded, looks }: ChartView, hidden: ReadonlySet<string>): ShownSeries[] {
  const series = orderSeries(metric, loaded.chart.series);
  const labels = seriesLabels(locale, metric, series);
  const splits = splitAlikeNames(labels);
  const names = series.map(({ name }) => name);
  const major = names.filter((name) => !hidden.has(name)).slice(0, COLOR_COUNT);
  return series.map((each, position) => {
    const isMajor = !each.joined && (position < COLOR_COUNT || major.includes(each.name));
    const look = !metric.label ? PLAIN_LOOK : isMajor ? lookOf(each.name, major, looks) : MINOR_LOOK;
    const label = labels[position];
    return { ...each, label, splitLabel: splits.get(label), look, isHidden: hidden.has(each.name) };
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

/** Whether the y axis is logarithmic. What is drawn as bars turns so only on request. */
function isLogScale(metric: Metric, series: readonly PlotSeries[], scale: Scale): boolean {
  if (scale === 'auto') return metric.unit === 'tokens' && !metric.bars && needsLogScale(series);
  return scale === 'log' && allowsLog(metric);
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

function markEstimate(series: ShownSeries): ShownSeries {
  if (!series.estimated) return series;
  const { label, splitLabel } = series;
  return { ...series, label: `${label} (≈)`, splitLabel: splitLabel && [splitLabel[0], `${splitLabel[1]} (≈)`] };
}

export interface PlotOptions {
  label: string;
  /** Those that are not hidden. */
  series: ShownSeries[];
  scale: Scale;
  /** Of the plot with its axes. Without it, each bucket keeps a bar of its own. */
  widthPx?: number;
}

export interface ChartSpec extends PlotSpec {
  xEdges: number[];
  /** How many of OAP's buckets make one point. */
  bucketsPerPoint: number;
}

/** Lines or stacked bars, at a step that suits the width. Each value stands in the middle of the time that it covers. */
export function plotSpec(view: ChartView, { label, series, scale, widthPx = Infinity }: PlotOptions): ChartSpec {
  const { locale, metric, loaded, zones } = view;
  const { unit } = metric;
  const isLog = isLogScale(metric, series, scale);
  const bars = !!metric.bars && !isLog;
  const bucketsPerPoint = bars ? bucketsPerBar(loaded.chart, widthPx) : 1;
  const chart = joinBuckets({ ...loaded.chart, series }, bucketsPerPoint, zones);
  const { range, timesMs } = chart;
  const xEdges = [...timesMs, range.toMs];
  const isTime = unit === 'seconds' || unit === 'milliseconds';
  const formatSum = (sum: number, index: number) => {
    const estimated = series.some((each, position) => each.estimated && chart.series[position].values[index] !== null);
    return markAmount(locale, formatExact(locale, sum, unit), { estimated, isLowerBound: chart.isLowerBound });
  };
  return {
    label,
    series: series.map((each, position) => markEstimate({ ...each, values: chart.series[position].values })),
    xs: timesMs.map((startMs, index) => (startMs + xEdges[index + 1]) / 2),
    xEdges,
    xRange: [range.fromMs, range.toMs],
    xTicks: (widthPx) => xTicks(view, widthPx),
    bars,
    bucketsPerPoint,
    isLog,
    yMax: unit === 'percent' ? 100 : undefined,
    yIntervals: isTime ? ROUND_SECONDS.map((seconds) => seconds * (unit === 'seconds' ? 1 : 1000)) : undefined,
    isWhole: unit !== 'usd' && unit !== 'seconds',
    formatAxis: (value) => (value === 0 && isTime ? locale.number(0) : formatAmount(locale, value, unit)),
    formatValue: (value) => formatExact(locale, value, unit),
    formatSum: bars ? formatSum : undefined,
    describe(index) {
      const bucket = bucketRange(chart, index);
      const isOpen = bucket.fromMs <= loaded.nowMs && loaded.nowMs < bucket.toMs;
      return {
        title: describeBuckets(locale, bucket, zones),
        note: isOpen ? locale.msg('Still in progress') : undefined,
      };
    },
  };
}

/** The time that one point covers, for the subheading: "per hour", "per 6 hours". */
export function describeStep({ locale, loaded }: ChartView, bucketsPerPoint: number): string {
  const { msg } = locale;
  const { bucket } = loaded.chart.range;
  if (bucketsPerPoint === 1) return { minute: msg('per minute'), hour: msg('per hour'), day: msg('per day') }[bucket];
  const step = locale.number(bucketsPerPoint, { style: 'unit', unit: bucket, unitDisplay: 'long' });
  return msg(str`per ${step}`);
}

/** How a series moved. With one series, the note below already gives its change. */
function describeSeriesChange({ locale, metric, loaded }: ChartView, name: string): string | undefined {
  const { comparison, series } = loaded.chart;
  if (!comparison || series.length === 1) return undefined;
  const [current, previous] = [comparison.current, comparison.previous].map(
    (period): Total => period.series.find((each) => each.name === name) ?? { total: null },
  );
  return current.total === null && previous.total !== null
    ? locale.msg(str`was ${formatTotal(locale, previous, metric.unit)}`)
    : formatMove(locale, current, previous, metric.unit);
}

/** What a legend says after a series' label, and in `detail` the whole name with the exact total. */
export function describeSeries(
  view: ChartView,
  series: ShownSeries,
): { total: string; change?: string; detail: string } {
  const { locale, metric } = view;
  const { name, label, total } = series;
  // A model's label may be a short form of its id.
  const fullName = metric.label === 'model' && !series.joined ? name || label : label;
  return {
    total: formatTotal(locale, series, metric.unit),
    change: describeSeriesChange(view, name),
    detail: `${fullName}: ${markAmount(locale, formatExact(locale, total, metric.unit), series)}`,
  };
}

/** Why a chart has nothing to show. */
export function describeEmpty({ locale: { msg }, metric, loaded }: ChartView): string {
  if (loaded.entity.endpointName) return msg('This tool has no calls in this range.');
  return metric.needsExporter
    ? msg(
        'No data in this range. Only Claude Code’s own OpenTelemetry exporter sends this metric: check that it is on, and reports under this agent’s name.',
      )
    : msg('No data in this range.');
}
