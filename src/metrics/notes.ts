// The words around a chart, a gauge or a stat: what its numbers cover, and what to know about them.
import type { Locale } from '../text/locale.js';
import { describeComparison, describeNoComparison } from './describe-comparison.js';
import { describeAgent, describeRange, type Zones } from './describe.js';
import type { LoadedChart } from './load-chart.js';
import type { Unit } from './metric.js';

/** Whom the words are for. A widget is one. */
export interface Reader {
  locale: Locale;
  /** An IANA name, or undefined for the browser's. */
  zone: string | undefined;
  /** The zone as it was typed. */
  timeZone: string;
}

export function zonesOf({ zone }: Reader, { window }: Pick<LoadedChart, 'window'>): Zones {
  return { timeZone: zone, offsetMinutes: window.offsetMinutes, nowMs: window.nowMs };
}

/** The subheading: whose numbers they are, and for which range. */
export function describeScope(reader: Reader, loaded: LoadedChart, namesAgent: boolean): string {
  const { locale } = reader;
  const { chart, entity, window } = loaded;
  return [
    namesAgent && describeAgent(locale, entity.serviceName),
    entity.endpointName ? locale.msg('all runtimes') : entity.serviceInstanceName,
    describeRange(locale, chart.range, zonesOf(reader, loaded)),
    window.bucket !== 'day' && reader.zone && reader.timeZone.trim(),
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
  const compared = comparison && describeComparison(locale, comparison, range, unit, zonesOf(reader, loaded));
  const sentences = [
    compared === null ? describeNoComparison(locale, range, loaded.nowMs) : compared?.sentence,
    window.wanted.fromMs < window.retainedFromMs && locale.msg('Earlier data is past OAP’s retention.'),
    remark.trim(),
  ];
  return { change: compared?.change, text: sentences.filter(Boolean).join(' ') };
}
