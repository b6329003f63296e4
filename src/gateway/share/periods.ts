// The buckets that a link's widget shows, planned by the same code as in the page.
import { planComparison } from '../../metrics/compare.js';
import { windowFor, type MetricInputs } from '../../metrics/load-chart.js';
import { toDuration, type Duration } from '../../oap/duration.js';
import type { ExpressionSeries } from '../../oap/queries.js';
import { allRetention } from '../../oap/retention.js';
import type { ServerFacts } from '../../oap/server.js';
import { BUCKET_MS, floorToBucket, windowDuration, type BucketWindow } from '../../time/buckets.js';
import { calendarShift } from '../../time/calendar-shift.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../time/zone.js';
import { WidgetError } from '../../widget-error.js';

/** The page planned its range a moment ago, by its own reading of OAP's clock. It may be this many minutes off. */
const CLOCK_OFFSETS_MINUTES = [-3, -2, -1, 0, 1];
/** The widest that `withDaylightSavingMargin` asks for. */
export const MAX_MARGIN = 2;
const OAP_TIME = /^\d{4}-\d\d-\d\d( \d\d(\d\d)?)?$/;

export interface Periods {
  /** The range, as the page may have planned it. */
  current: BucketWindow[];
  /** With `compare`, also the two periods that are compared. */
  all: BucketWindow[];
}

export function periodsOf(range: MetricInputs, server: ServerFacts): Periods {
  const current = CLOCK_OFFSETS_MINUTES.flatMap((minutes) => {
    try {
      return [windowFor(range, { ...server, nowMs: server.nowMs + minutes * MINUTE_MS })];
    } catch (error) {
      // The range is empty or has expired, which the page reports itself.
      if (error instanceof WidgetError) return [];
      throw error;
    }
  });
  const compared = (range.compare ? current : []).flatMap((window) => {
    const plan = planComparison(window, calendarShift(range, window.wanted, window.nowMs));
    return plan ? [plan.current, plan.previous] : [];
  });
  return { current, all: [...current, ...compared] };
}

export const windowsOfSize = (windows: BucketWindow[], { step }: Duration) =>
  windows.filter(({ bucket }) => bucket.toUpperCase() === step);

/** Whether `time` is no earlier than `bound`. OAP's times sort as text, but it also reads forms that do not. */
const isNotBefore = (time: string, bound: string) =>
  [time, bound].every((text) => OAP_TIME.test(text)) && time.length === bound.length && time >= bound;

/** Whether a duration lies between the ends of the windows, each widened by `margin` hours or days. */
export function liesWithin(duration: Duration, windows: BucketWindow[], margin: number): boolean {
  const bounds = windowsOfSize(windows, duration).map((window) => {
    const marginMs = margin * Math.max(HOUR_MS, BUCKET_MS[window.bucket]);
    return windowDuration({ ...window, fromMs: window.fromMs - marginMs, toMs: window.toMs + marginMs });
  });
  return (
    bounds.some(({ start, coldStage }) => isNotBefore(duration.start, start) && !coldStage === !duration.coldStage) &&
    bounds.some(({ end }) => isNotBefore(end, duration.end))
  );
}

/**
 * Whether a list of runtimes reaches from the range's start to the present, as the widgets' do. Other durations would
 * tell when each runtime was active outside the range.
 * @param periods Undefined for the look-up of one runtime's name, which covers all retention.
 */
export function isRuntimeLookUp({ start, end }: Duration, periods: Periods | undefined, server: ServerFacts): boolean {
  const [step, unitMs] = periods ? (['HOUR', HOUR_MS] as const) : (['DAY', DAY_MS] as const);
  const text = (epochMs: number) => toDuration(epochMs, epochMs, step, server.offsetMinutes).start;
  const startsAt = (firstMs: number) =>
    isNotBefore(start, text(firstMs - (MAX_MARGIN + 1) * unitMs)) && isNotBefore(text(firstMs), start);
  const firstsMs = periods?.current.map(({ fromMs, nowMs }) => Math.min(fromMs, nowMs)) ?? [
    allRetention(server).fromMs,
  ];
  return firstsMs.some(startsAt) && isNotBefore(end, text(server.nowMs));
}

/**
 * Empties the buckets outside the windows: the page asks for a margin around its range, and does not show it.
 * @param windows All with the series' size of bucket.
 */
export function withoutMargin(series: ExpressionSeries, windows: BucketWindow[]): ExpressionSeries {
  const bucketMs = BUCKET_MS[windows[0].bucket];
  // Beyond a daylight-saving change OAP's days start at another hour, and the page may need one more of them.
  const isShifted = series.values.some(({ id }) => floorToBucket(Number(id), windows[0]) !== Number(id));
  const slackMs = isShifted ? bucketMs : 0;
  const isShown = (startMs: number) =>
    windows.some(({ fromMs, toMs }) => startMs + bucketMs > fromMs - slackMs && startMs < toMs + slackMs);
  return {
    ...series,
    values: series.values.map(({ id, value }) => ({ id, value: isShown(Number(id)) ? value : null })),
  };
}
