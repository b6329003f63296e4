import type { ReactiveControllerHost, TemplateResult } from 'lit';
import { describeBuckets, formatExact } from '../../../src/metrics/describe.js';
import { bucketRange } from '../../../src/metrics/chart.js';
import type { PlotSpec } from '../../../src/plot/spec.js';
import { Table, type Column } from '../table/table.js';
import type { ChartView } from '../../../src/metrics/chart-view.js';

/** A plot's numbers as text. A row is a bucket's index; buckets with no data at all are left out. */
export class NumbersTable {
  readonly #table: Table<number>;

  constructor(host: ReactiveControllerHost) {
    this.#table = new Table(host, { key: 'time', descending: true });
  }

  render({ locale, metric, loaded: { chart }, zones }: ChartView, { series, label }: PlotSpec): TemplateResult {
    const time: Column<number> = {
      key: 'time',
      label: locale.msg('Time'),
      widthEm: 13,
      value: (index) => index,
      render: (index) => describeBuckets(locale, bucketRange(chart, index), zones),
      title: (index) => describeBuckets(locale, bucketRange(chart, index), zones),
    };
    // A name may be cut short, but never a number.
    const widestEm = (values: (number | null)[]) =>
      Math.max(...values.map((value) => formatExact(locale, value, metric.unit).length)) * 0.65 + 1.5;
    const columns = series.map(({ label, splitLabel, values }): Column<number> => ({
      key: `series ${label}`,
      label,
      splitLabel,
      numeric: true,
      widthEm: Math.max(Math.min(16, label.length * 0.5 + 2.5), widestEm(values)),
      value: (index) => values[index],
      render: (index) => (values[index] === null ? undefined : formatExact(locale, values[index], metric.unit)),
    }));
    const rows = [...chart.timesMs.keys()].filter((index) => series.some(({ values }) => values[index] !== null));
    return this.#table.render({ locale, label, columns: [time, ...columns], rows });
  }
}
