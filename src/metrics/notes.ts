// The words around a chart, a gauge or a stat: what its numbers cover, and what to know about them.
import type { Locale } from '../text/locale.js';
import type { BucketRange, BucketWindow } from '../time/buckets.js';
import { toWall } from '../time/zone.js';
import { describeAgent, describeDays, describeRange, type Zones } from './describe.js';
import { comparisonCode, type LoadedChart } from './load-chart.js';
import type { Unit } from './metric.js';

/** Buckets that reach past a range, or fall short of it, by no more than this share still count as that range. */
const SAME_RANGE_SHARE = 0.1;

/** Whom the words are for. A widget is one. */
export interface Reader {
  locale: Locale;
  /** An IANA name, or undefined for the browser's. */
  zone: string | undefined;
  /** The zone as it was typed. */
  timeZone: string;
  /** Controls on the page show the range that was asked for. */
  seesRangeElsewhere?: boolean;
}

export function zonesOf({ zone }: Reader, { window }: Pick<LoadedChart, 'window'>): Zones {
  return { timeZone: zone, offsetMinutes: window.offsetMinutes, nowMs: window.nowMs };
}

/** The time that the numbers cover. It is left out where the reader sees the range, unless whole buckets made it another. */
export function describeCovered(reader: Reader, range: BucketRange, window: BucketWindow): string {
  const { locale, zone, timeZone } = reader;
  const { wanted, nowMs, offsetMinutes } = window;
  const [endMs, wantedEndMs] = [range.toMs, wanted.toMs].map((atMs) => Math.min(atMs, nowMs));
  const differenceMs = Math.abs(range.fromMs - wanted.fromMs) + Math.abs(endMs - wantedEndMs);
  if (reader.seesRangeElsewhere && differenceMs <= SAME_RANGE_SHARE * (wantedEndMs - wanted.fromMs)) {
    const hasOtherDays = range.bucket === 'day' && toWall(nowMs, zone) !== toWall(nowMs, offsetMinutes);
    return hasOtherDays ? describeDays(locale, offsetMinutes) : '';
  }
  const covered = describeRange(locale, range, zonesOf(reader, { window }));
  return range.bucket !== 'day' && zone ? `${covered} · ${zone === 'UTC' ? zone : timeZone.trim()}` : covered;
}

/** Empty unless the range was cut short at the oldest data that OAP keeps. */
export const describeExpired = ({ msg }: Locale, { wanted, retainedFromMs }: BucketWindow): string =>
  wanted.fromMs < retainedFromMs ? msg('Earlier data is no longer kept.') : '';

/** The subheading: whose numbers they are, and for which range. */
export function describeScope(reader: Reader, loaded: LoadedChart, namesAgent: boolean): string {
  const { locale } = reader;
  const { chart, entity, window } = loaded;
  return [
    namesAgent && describeAgent(locale, entity.serviceName),
    entity.endpointName ? locale.msg('all runtimes') : entity.serviceInstanceName,
    describeCovered(reader, chart.range, window),
    window.coldStage && locale.msg('cold stage'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The notes at the bottom: the comparison, a range cut short, and any `remark`. `change` goes first, in bold. */
export function describeNotes(
  reader: Reader,
  loaded: LoadedChart,
  unit: Unit,
  remark = '',
): { change?: string; text: string } {
  const { locale } = reader;
  const {
    window,
    chart: { comparison, range },
  } = loaded;
  const compared =
    comparison && comparisonCode.module.describeComparison(locale, comparison, range, unit, zonesOf(reader, loaded));
  const sentences = [
    compared === null ? comparisonCode.module.describeNoComparison(locale, range, loaded.nowMs) : compared?.sentence,
    describeExpired(locale, window),
    remark.trim(),
  ];
  return { change: compared?.change, text: sentences.filter(Boolean).join(' ') };
}
