import { swatchShape, type SeriesLook } from '../plot/looks.js';
import { describeMore, mutedStyle, SMALL_FONT_PX, type Sheet } from './frame.js';
import { element, placed, type Box } from './svg.js';
import { clipName, drawText, widthOf } from './text.js';

export const LEGEND_ROW_PX = 21;
const SWATCH_PX = 21;
const GAP_PX = 5;
const ENTRY_GAP_PX = 14;
const MIN_NAME_PX = 48;
const MIN_ENTRY_PX = 150;

export interface LegendEntry {
  label: string;
  splitLabel?: [start: string, end: string];
  look: SeriesLook;
  total: string;
  change?: string;
  isHidden: boolean;
}

/** The series and their totals, in rows that are filled like lines of text, or in one column. */
export class Legend {
  readonly #styles;

  constructor(
    readonly sheet: Sheet,
    readonly entries: LegendEntry[],
  ) {
    const label = { sizePx: SMALL_FONT_PX, color: sheet.colors.text };
    this.#styles = { label, total: { ...label, isBold: true }, muted: mutedStyle(sheet) };
  }

  get widestPx(): number {
    return Math.max(...this.entries.map((entry) => this.#widthOf(entry)));
  }

  rowsIn(roomPx: number): LegendEntry[][] {
    const rows: LegendEntry[][] = [];
    let leftPx = -Infinity;
    for (const entry of this.entries) {
      const widthPx = this.#widthOf(entry);
      if (widthPx > leftPx) {
        rows.push([]);
        leftPx = roomPx;
      }
      rows.at(-1)!.push(entry);
      leftPx -= widthPx + ENTRY_GAP_PX;
    }
    return rows;
  }

  /** What does not fit is counted at the end of the last row. */
  draw(box: Box, isColumn: boolean, isOfBars = false): string {
    const all = isColumn ? this.entries.map((entry) => [entry]) : this.rowsIn(box.width);
    const rows = all.slice(0, Math.max(1, Math.floor(box.height / LEGEND_ROW_PX)));
    const more = () => describeMore(this.sheet, this.entries.length - rows.flat().length);
    const isCut = rows.length < all.length;
    const last = rows.at(-1)!;
    const lastRoomPx = box.width - (isCut ? widthOf(more(), this.#styles.muted) + ENTRY_GAP_PX : 0);
    const usedPx = () => last.reduce((px, entry) => px + this.#widthOf(entry) + ENTRY_GAP_PX, -ENTRY_GAP_PX);
    const fewest = Number(rows.length === 1 && lastRoomPx >= MIN_ENTRY_PX);
    while (isCut && last.length > fewest && (isColumn || usedPx() > lastRoomPx)) last.pop();

    const drawRow = (row: LegendEntry[], index: number) => {
      const y = box.top + (index + 0.5) * LEGEND_ROW_PX;
      let x = box.left;
      const entries = row.map((entry) => {
        const roomPx = row === last ? lastRoomPx : box.width;
        const widthPx = isColumn ? roomPx : Math.min(roomPx, this.#widthOf(entry));
        const markup = this.#drawEntry(entry, x, y, widthPx, isOfBars);
        x += widthPx + ENTRY_GAP_PX;
        return markup;
      });
      return entries.join('') + (isCut && row === last ? drawText(more(), x, y, this.#styles.muted) : '');
    };
    return element('g', { class: 'legend' }, rows.map(drawRow));
  }

  #changePx({ change }: LegendEntry): number {
    return change ? GAP_PX + widthOf(change, this.#styles.muted) : 0;
  }

  #widthOf(entry: LegendEntry): number {
    const { label, total } = this.#styles;
    return SWATCH_PX + widthOf(entry.label, label) + GAP_PX + widthOf(entry.total, total) + this.#changePx(entry);
  }

  /** The name gives way, and then the change. The total never does. */
  #drawEntry(whole: LegendEntry, x: number, y: number, widthPx: number, isOfBars: boolean): string {
    const { label, total, muted } = this.#styles;
    const roomForName = (entry: LegendEntry) => widthOf(entry.label, label) + widthPx - this.#widthOf(entry);
    const isTight = widthPx < this.#widthOf(whole) && roomForName(whole) < MIN_NAME_PX;
    const entry = isTight ? { ...whole, change: undefined } : whole;
    const color = this.sheet.colors.series[entry.look.color];
    const { path, opacity } = swatchShape(entry.look, isOfBars);
    const swatch = { d: path, fill: color, 'fill-opacity': opacity, stroke: isOfBars ? color : undefined };
    return element(
      'g',
      entry.isHidden ? { opacity: 0.5, 'text-decoration': 'line-through' } : {},
      element('path', { ...swatch, transform: placed(x + 8, y) }),
      drawText(clipName(entry.label, entry.splitLabel, label, roomForName(entry)), x + SWATCH_PX, y, label),
      drawText(entry.total, x + widthPx - this.#changePx(entry), y, total, 'end'),
      drawText(entry.change ?? '', x + widthPx, y, muted, 'end'),
    );
  }
}
