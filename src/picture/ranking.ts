import type { RankedCell, RankedColumn } from '../metrics/rankings/columns.js';
import { describeRankingNotes, describeRankingScope, type RankingWords } from '../metrics/rankings/describe.js';
import type { RankedRow, Ranking } from '../metrics/rankings/ranking.js';
import { fitColumns, totalWidthEm, type Sort } from '../table/columns.js';
import { splitAlikeNames } from '../text/distinct-names.js';
import { NOT_REPORTED } from '../text/format.js';
import { OPACITY } from './colors.js';
import { describeMore, drawFrame, drawRule, FONT_PX, INSET_PX, mutedStyle, type Body, type Sheet } from './frame.js';
import { messageBody } from './message.js';
import { element, placed, rectangle, type Box } from './svg.js';
import { clip, clipName, drawText, widthOf } from './text.js';
import { drawSparkline } from './trends.js';

const ROW_PX = 28;
const MORE_PX = 22;
const CELL_PADDING_PX = 8;
const ROW_PADDING_PX = INSET_PX - CELL_PADDING_PX;
/** In a picture with no given height. */
const WANTED_ROWS = 10;
const SORT_ARROW_PX = 13;

export interface RankingPicture<Row> extends RankingWords {
  ranking: Ranking<Row>;
  columns: RankedColumn<Row>[];
  /** Filtered and sorted. */
  rows: readonly Row[];
  sort?: Sort;
}

interface PlacedColumn<Row> {
  column: RankedColumn<Row>;
  left: number;
  width: number;
}

function cellOf<Row>({ locale }: Sheet, column: RankedColumn<Row>, row: Row): RankedCell {
  const value = column.render?.(row) ?? column.value?.(row) ?? { kind: 'muted', text: NOT_REPORTED };
  return typeof value === 'number' ? locale.number(value) : value;
}

const textOf = (cell: RankedCell) => (typeof cell === 'string' ? cell : 'text' in cell ? cell.text : '');

/** As a widget fits them. Where that would scroll, the last columns go, but not the one that the rows are sorted by. */
function placeColumns<Row>(sheet: Sheet, all: RankedColumn<Row>[], rows: Row[], sort?: Sort): PlacedColumn<Row>[] {
  const roomEm = (sheet.widthPx - 2 * ROW_PADDING_PX) / FONT_PX;
  const widestPx = (column: RankedColumn<Row>) =>
    Math.max(0, ...rows.map((row) => widthOf(textOf(cellOf(sheet, column, row)), { sizePx: FONT_PX, color: '' })));
  let columns = all.map((column) => ({
    ...column,
    ...(column.key === sort?.key && { optional: false }),
    ...(column.numeric && { neededEm: (widestPx(column) + 2 * CELL_PADDING_PX) / FONT_PX }),
  }));
  let fitted = fitColumns(columns, roomEm, sort);
  while (totalWidthEm(fitted) > roomEm + 0.01 && columns.length > 2) {
    columns = columns.toSpliced(
      columns.findLastIndex(({ key }) => key !== sort?.key),
      1,
    );
    fitted = fitColumns(columns, roomEm, sort);
  }
  const shares = fitted.map(({ grow }, index) => grow ?? Number(index === 0));
  const emPerShare = (roomEm - totalWidthEm(fitted)) / shares.reduce((a, b) => a + b);
  let left = ROW_PADDING_PX;
  return fitted.map(({ key, widthEm }, index) => {
    const width = (widthEm + shares[index] * emPerShare) * FONT_PX;
    left += width;
    const column = all.find((each) => each.key === key)!;
    return { column, left: left - width + CELL_PADDING_PX, width: width - 2 * CELL_PADDING_PX };
  });
}

function drawHead<Row>(sheet: Sheet, columns: PlacedColumn<Row>[], { top, height }: Box, sort?: Sort): string {
  const { colors } = sheet;
  const y = top + height / 2;
  const cells = columns.map(({ column: { key, label, numeric }, left, width }) => {
    const isSorted = key === sort?.key;
    const style = { sizePx: FONT_PX, color: isSorted ? colors.text : colors.muted };
    const text = clip(label, style, width + CELL_PADDING_PX - (isSorted ? SORT_ARROW_PX : 0));
    const arrowPx = widthOf(text, style) + SORT_ARROW_PX / 2 + 1;
    const transform = placed(numeric ? left + width - arrowPx : left + arrowPx, y, 1, sort?.descending ? 1 : -1);
    const arrow = { d: 'M0-4v8M-3 1l3 3 3-3', transform, fill: 'none', stroke: colors.text, 'stroke-width': 1.4 };
    return (
      (numeric ? drawText(text, left + width, y, style, 'end') : drawText(text, left, y, style)) +
      (isSorted ? element('path', arrow) : '')
    );
  });
  const tint = rectangle(
    { left: 1, top, width: sheet.widthPx - 2, height },
    { fill: colors.text, opacity: OPACITY.tint },
  );
  return element('g', { class: 'row' }, tint, cells);
}

function drawCell<Row>(
  sheet: Sheet,
  cell: RankedCell,
  { column, left, width }: PlacedColumn<Row>,
  y: number,
  split?: [string, string],
): string {
  const { colors } = sheet;
  const kind = typeof cell === 'string' ? undefined : cell.kind;
  if (typeof cell === 'object' && cell.kind === 'sparkline')
    return drawSparkline(sheet, cell.values, { left, top: y - 9, width, height: 17 });
  if (typeof cell === 'object' && cell.kind === 'bar') {
    const bar = { left, top: y - 4, width: Math.max(2, width * cell.fraction), height: 8 };
    return rectangle(bar, { rx: 2, fill: colors.accent, opacity: 0.75 });
  }
  const style = { sizePx: FONT_PX, color: !kind ? colors.text : kind === 'muted' ? colors.muted : colors.danger };
  return column.numeric
    ? drawText(textOf(cell), left + width, y, style, 'end')
    : drawText(clipName(textOf(cell), split, style, width), left, y, style);
}

function tableBody<Row extends RankedRow>(sheet: Sheet, { rows, columns, sort }: RankingPicture<Row>): Body {
  const heightOf = (count: number) => (count + 1) * ROW_PX + (count < rows.length ? MORE_PX : 4);
  const draw = (box: Box) => {
    const { top, height } = box;
    // However low the picture is, it has its first row.
    const rowPx = Math.min(ROW_PX, height / 2);
    const fitting = heightOf(rows.length) <= height ? rows.length : Math.floor((height - MORE_PX) / ROW_PX) - 1;
    const shown = rows.slice(0, Math.max(1, fitting));
    const places = placeColumns(sheet, columns, shown, sort);
    const splits = splitAlikeNames(shown.map(({ name }) => name));
    const drawRow = (row: Row, index: number) => {
      const y = top + (index + 1.5) * rowPx;
      const cells = places.map((place) =>
        drawCell(sheet, cellOf(sheet, place.column, row), place, y, splits.get(row.name)),
      );
      return element(
        'g',
        { class: 'row' },
        cells,
        drawRule(sheet, { left: 1, top: y + rowPx / 2 - 1, width: sheet.widthPx - 2 }),
      );
    };
    const more =
      shown.length < rows.length && heightOf(shown.length) <= height
        ? describeMore(sheet, rows.length - shown.length)
        : '';
    const moreY = top + (shown.length + 1) * ROW_PX + MORE_PX / 2 + 1;
    return (
      drawHead(sheet, places, { ...box, height: rowPx }, sort) +
      shown.map(drawRow).join('') +
      drawText(more, INSET_PX, moreY, mutedStyle(sheet))
    );
  };
  return { wantedHeightPx: heightOf(Math.min(WANTED_ROWS, rows.length)), leastHeightPx: heightOf(1), draw };
}

/** The top rows of a list. */
export function drawRanking<Row extends RankedRow>(sheet: Sheet, picture: RankingPicture<Row>): string {
  const { ranking, rows, detail, emptyMessage, remark } = picture;
  const { msg } = sheet.locale;
  const subheading = describeRankingScope(sheet, ranking, true, detail);
  if (ranking.rows.length === 0)
    return drawFrame(sheet, { subheading, body: messageBody(sheet, emptyMessage ?? msg('No data in this range.')) });
  const body = rows.length > 0 ? tableBody(sheet, picture) : messageBody(sheet, msg('Nothing matches the filter.'));
  return drawFrame(sheet, { subheading, body, notes: describeRankingNotes(sheet, ranking, remark) });
}
