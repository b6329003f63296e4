// What the cells of a ranking hold, for a table and a picture to draw.
import type { Column } from '../../table/columns.js';
import { NOT_REPORTED } from '../../text/format.js';
import type { Locale } from '../../text/locale.js';
import type { Unit } from '../metric.js';
import { divide, type Values } from '../series.js';
import { describeMove } from './describe.js';
import { differenceOf, type Move, type RankedRow } from './ranking.js';

export type RankedCell =
  | string
  | { kind: 'muted' | 'danger'; text: string }
  | { kind: 'unread'; text: string; reason: string }
  | { kind: 'sparkline'; values: Values; label: string }
  | { kind: 'bar'; fraction: number };

export interface RankedColumn<Row> extends Column<Row> {
  render?(row: Row): RankedCell | undefined;
}

/** An error mark, if OAP failed to read any of these fields of the row. */
export function unreadCell(
  locale: Locale,
  { unread, failure }: RankedRow,
  ...fields: string[]
): RankedCell | undefined {
  if (!fields.some((field) => unread.includes(field))) return undefined;
  return { kind: 'unread', text: locale.msg('Error'), reason: failure?.describe(locale) ?? '' };
}

export interface ChangeOptions<Row> {
  label: string;
  unit: Unit;
  moveOf(row: Row): Move | undefined;
  /** What stands in a cell that has no change. */
  renderMissing(row: Row): RankedCell | undefined;
}

/** How each row moved against the previous period. It sorts by the size of the move, whether up or down. */
export function changeColumns<Row>(locale: Locale, options: ChangeOptions<Row>): RankedColumn<Row>[] {
  const describe = (row: Row) => describeMove(locale, options.moveOf(row), options.unit);
  const amount: RankedColumn<Row> = {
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
  const share: RankedColumn<Row> = {
    key: 'changeShare',
    label: '%',
    numeric: true,
    optional: true,
    widthEm: 5,
    value: (row) => divide(differenceOf(options.moveOf(row)), options.moveOf(row)?.previous.total ?? null),
    render: (row) => ({ kind: 'muted', text: describe(row)?.share || NOT_REPORTED }),
  };
  return [amount, share];
}
