import { html } from 'lit';
import type { Unit } from '../../../src/metrics/metric.js';
import { describeMove } from '../../../src/metrics/rankings/describe.js';
import { differenceOf, type Move } from '../../../src/metrics/rankings/ranking.js';
import { divide } from '../../../src/metrics/series.js';
import { NOT_REPORTED } from '../../../src/text/format.js';
import type { Locale } from '../../../src/text/locale.js';
import type { Column } from '../../../src/table/columns.js';

export interface ChangeOptions<Row> {
  label: string;
  unit: Unit;
  moveOf(row: Row): Move | undefined;
  /** What stands in a cell that has no change. */
  renderMissing(row: Row): unknown;
}

/** How each row moved against the previous period. It sorts by the size of the move, whether up or down. */
export function changeColumns<Row>(locale: Locale, options: ChangeOptions<Row>): Column<Row>[] {
  const describe = (row: Row) => describeMove(locale, options.moveOf(row), options.unit);
  const amount: Column<Row> = {
    key: 'change',
    label: options.label,
    hint: locale.msg('Against the previous period. Sorts by the size of the change, up or down.'),
    numeric: true,
    widthEm: 6,
    value(row) {
      const difference = differenceOf(options.moveOf(row));
      return difference === null ? null : Math.abs(difference);
    },
    title: (row) => describe(row)?.totals,
    render: (row) => describe(row)?.amount ?? options.renderMissing(row),
  };
  const share: Column<Row> = {
    key: 'changeShare',
    label: '%',
    numeric: true,
    optional: true,
    widthEm: 5,
    value: (row) => divide(differenceOf(options.moveOf(row)), options.moveOf(row)?.previous.total ?? null),
    render: (row) => html`<span class="muted">${describe(row)?.share || NOT_REPORTED}</span>`,
  };
  return [amount, share];
}
