import type { Cell } from '../text/csv.js';
import type { Locale } from '../text/locale.js';

export interface Column<Row> {
  key: string;
  label: string;
  /** As a plot's series has it. */
  splitLabel?: [start: string, end: string];
  /** The header's tooltip. */
  hint?: string;
  /** What is sorted, and shown unless there is a `render`. Without it the column cannot be sorted. */
  value?(row: Row): Cell;
  /** Undefined falls back to `value`, with a dash for null. */
  render?(row: Row): unknown;
  /** The cell's tooltip. Text has its own value as the default. */
  title?(row: Row): string | undefined;
  /** Its values are names, which keep the part that tells them apart when they are cut short. */
  isName?: boolean;
  /** Aligned to the end, and sorted largest first. */
  numeric?: boolean;
  /** The least width of its values; a longer label widens it. Columns that do not fit scroll sideways. */
  widthEm?: number;
  /** The measured width of its widest number or date. The column is never narrower. */
  neededEm?: number;
  /** Its share of spare width. The first column has 1, the others none. */
  grow?: number;
  /** Gives up its place when room is short, the last one first, and any `last-resort` after all others. */
  optional?: boolean | 'last-resort';
}

export interface Sort {
  key: string;
  descending: boolean;
}

export type FittedColumn<Row> = Column<Row> & { widthEm: number };

const CELL_PADDING_EM = 1.3;
const SORT_ARROW_EM = 1.1;
const MAX_LABEL_EM = 14;
/** The first column gives up this much of its width to let one more column in. */
const FIRST_COLUMN_GIVES = 0.3;
/** This much of the next column shows, as a sign that there is more. */
const PEEK_EM = 1.2;

export const totalWidthEm = (columns: { widthEm: number }[]) => columns.reduce((em, each) => em + each.widthEm, 0);

/** A guess that leaves room for translations without measuring: CJK is wide, and a few Latin letters are narrow. */
export function labelWidthEm(label: string): number {
  const widthOf = (letter: string) => (letter >= '\u2e80' ? 1 : /[ fijlrt]/.test(letter) ? 0.36 : 0.65);
  const textEm = [...label].reduce((em, letter) => em + widthOf(letter), 0);
  return Math.min(MAX_LABEL_EM, textEm + CELL_PADDING_EM);
}

/** Drops optional columns. If the rest must scroll, sizes the first so that the edge cuts through no number. */
export function fitColumns<Row>(columns: Column<Row>[], availableEm: number, sort?: Sort): FittedColumn<Row>[] {
  const sized = columns.map((column) => {
    const headerEm = labelWidthEm(column.label) + (column.key === sort?.key ? SORT_ARROW_EM : 0);
    return { ...column, widthEm: Math.max(column.widthEm ?? 7, headerEm, column.neededEm ?? 0) };
  });
  if (totalWidthEm(sized) <= availableEm) return sized;
  const fitsSqueezed = totalWidthEm(sized) - sized[0].widthEm * FIRST_COLUMN_GIVES <= availableEm;
  const lastOf = (kind: Column<Row>['optional']) => columns.findLastIndex((column) => column.optional === kind);
  const optional = lastOf(true) >= 0 || fitsSqueezed ? lastOf(true) : lastOf('last-resort');
  if (optional >= 0) return fitColumns(columns.toSpliced(optional, 1), availableEm, sort);

  const [first, ...others] = sized;
  const leastEm = Math.max(first.widthEm * (1 - FIRST_COLUMN_GIVES), first.neededEm ?? 0);
  for (let shown = others.length; shown >= 0; shown--) {
    // Rather than show no values at all, the first of them gets a heading that is cut short.
    const leftEm = availableEm - leastEm - PEEK_EM;
    if (shown === 0 && leftEm >= (others.at(0)?.neededEm ?? Infinity))
      return [{ ...first, widthEm: leastEm }, { ...others[0], widthEm: leftEm }, ...others.slice(1)];
    const widthEm = availableEm - totalWidthEm(others.slice(0, shown)) - (shown < others.length ? PEEK_EM : 0);
    if (widthEm >= leastEm) return [{ ...first, widthEm }, ...others];
  }
  return sized;
}

/** As `fitColumns`, for a table that scrolls: a column of values that lost its place comes last. */
export function fitScrollingColumns<Row>(
  columns: Column<Row>[],
  rows: readonly Row[],
  availableEm: number,
  sort?: Sort,
): FittedColumn<Row>[] {
  const displacedFrom = (kept: Column<Row>[]) =>
    columns.filter(
      (column) =>
        !kept.some(({ key }) => key === column.key) && column.value && rows.some((row) => column.value?.(row) !== null),
    );
  const whole = fitColumns(columns, availableEm, sort);
  if (displacedFrom(whole).length === 0) return whole;
  const scrollsAnyway = totalWidthEm(whole) > availableEm + PEEK_EM;
  const fitted = scrollsAnyway ? whole : fitColumns(columns, availableEm - PEEK_EM, sort);
  // The first column takes any spare room, so that the edge cuts through no number.
  const [first, ...others] = fitted;
  const widthEm = first.widthEm + Math.max(0, availableEm - PEEK_EM - totalWidthEm(fitted));
  return [{ ...first, widthEm }, ...others, ...fitColumns(displacedFrom(fitted), Infinity, sort)];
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
