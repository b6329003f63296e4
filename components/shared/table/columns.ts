import type { Cell } from '../../../src/csv.js';
import type { Locale } from '../../../src/locale.js';

export interface Column<Row> {
  key: string;
  label: string;
  /** The header's tooltip. */
  hint?: string;
  /** What is sorted, and shown unless there is a `render`. Without it the column cannot be sorted. */
  value?(row: Row): Cell;
  /** Undefined falls back to `value`, with a dash for null. */
  render?(row: Row): unknown;
  /** The cell's tooltip. Text has its own value as the default. */
  title?(row: Row): string | undefined;
  /** Aligned to the end, and sorted largest first. */
  numeric?: boolean;
  /** The least width. Columns that do not fit scroll sideways. */
  widthEm?: number;
  /** Its share of spare width. The first column has 1, the others none. */
  grow?: number;
  /** Hidden rather than scrolled to when room is short, the last one first. */
  optional?: boolean;
}

export interface Sort {
  key: string;
  descending: boolean;
}

export const widthEmOf = <Row>({ widthEm = 7 }: Column<Row>) => widthEm;
export const totalWidthEm = <Row>(columns: Column<Row>[]) => columns.reduce((em, each) => em + widthEmOf(each), 0);

export function fitColumns<Row>(columns: Column<Row>[], availableEm: number): Column<Row>[] {
  const last = columns.findLast(({ optional }) => optional);
  if (!last || totalWidthEm(columns) <= availableEm) return columns;
  return fitColumns(columns.toSpliced(columns.indexOf(last), 1), availableEm);
}

/** Stable, with what was not reported last in either direction. */
export function sortRows<Row>(rows: readonly Row[], column: Column<Row>, descending: boolean, locale: Locale): Row[] {
  const collator = new Intl.Collator(locale.tag, { numeric: true });
  const compare = (a: Cell, b: Cell) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
    return descending ? -order : order;
  };
  return rows
    .map((row) => ({ row, value: column.value?.(row) ?? null }))
    .sort((a, b) => compare(a.value, b.value))
    .map(({ row }) => row);
}
