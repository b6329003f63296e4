import { html, nothing, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { NOT_REPORTED } from '../../../src/text/format.js';
import type { Locale } from '../../../src/text/locale.js';
import { splitAlikeNames } from '../../../src/text/distinct-names.js';
import { CHEVRON_RIGHT, icon } from '../ui/icons.js';
import { watchSize } from '../host/watch-size.js';
import { renderName } from '../ui/names.js';
import { styleProps } from '../ui/style-props.js';
import {
  fitScrollingColumns,
  sortRows,
  totalWidthEm,
  type Column,
  type FittedColumn,
  type Sort,
} from '../../../src/table/columns.js';
import { markOverflow, PINNED_SHARE, revealColumn, scrollOnward } from './sideways.js';
import { widestCellPx } from './number-widths.js';

export type { Column, Sort };
export { tableStyles } from './styles.js';

const ROW_HEIGHT_EM = 2.3;
/** Rows are drawn in blocks of this many, with a block to spare on each side. */
const BLOCK_ROWS = 6;
const ROW_PADDING_PX = 8;
const HEADER = -1;
const ARROW_UP = 'M8 13V3M4 7l4-4 4 4';
const ARROW_DOWN = 'M8 3v10M4 9l4 4 4-4';

export interface TableView<Row> {
  locale: Locale;
  /** The table's name for screen readers. */
  label: string;
  columns: Column<Row>[];
  /** Sorted again only when this is another array, so keep it between renders if it is long. */
  rows: readonly Row[];
  isSelected?(row: Row): boolean;
  /** Makes rows selectable, by click, Enter and Space. */
  onSelect?(row: Row): void;
  /** The pointer has entered a row, or left it. */
  onPoint?(row: Row | undefined): void;
  /** Keeps the keyboard on the same row when `rows` is replaced. */
  keyOf?(row: Row): string;
}

let tableCount = 0;

/**
 * A sortable table that keeps only its visible rows in the DOM. It is one Tab stop: arrow keys move between cells,
 * the headers included. Add `tableStyles` to the host, and put `render(…)` in a flex column or a box with a height.
 */
export class Table<Row> implements ReactiveController {
  readonly #id = `table${tableCount++}`;
  readonly #scroller = createRef<HTMLElement>();
  #view!: TableView<Row>;
  #columns: FittedColumn<Row>[] = [];
  #sorted?: { source: readonly Row[]; sort?: Sort; rows: readonly Row[] };
  #rows: readonly Row[] = [];
  #active = { row: 0, column: 0 };
  #selectedKey?: unknown;
  #box = { emPx: 13, widthPx: Infinity, heightPx: 0, firstBlock: 0 };
  #font = '';
  /** For each column of names in `#rows`. */
  readonly #nameSplits = new Map<string, ReturnType<typeof splitAlikeNames>>();
  readonly #neededEm = new Map<string, number>();
  #watched?: { scroller: HTMLElement; stop: AbortController };

  /** @param sort The order until the reader picks another. Undefined keeps the order of `rows`. */
  constructor(
    readonly host: ReactiveControllerHost,
    public sort?: Sort,
  ) {
    host.addController(this);
  }

  /** The rows in the order shown. */
  sorted(
    { rows: source, columns, locale }: Pick<TableView<Row>, 'rows' | 'columns' | 'locale'>,
    sort = this.sort,
  ): readonly Row[] {
    if (this.#sorted?.source !== source || this.#sorted.sort !== sort) {
      const column = columns.find(({ key }) => key === sort?.key);
      this.#sorted = {
        source,
        sort,
        rows: sort && column ? sortRows(source, column, sort.descending, locale) : source,
      };
    }
    return this.#sorted.rows;
  }

  /** The rows of the last `render`: those in view, and a few on each side. */
  get drawnRows(): Row[] {
    return this.#drawnIndexes().map((index) => this.#rows[index]);
  }

  render(view: TableView<Row>): TemplateResult {
    this.#adoptView(view);
    const columns = this.#columns;
    const tracks = columns.map((column, index) => {
      const grow = column.grow ?? (index === 0 ? 1 : 0);
      return grow ? `minmax(${column.widthEm}em,${grow}fr)` : `${column.widthEm}em`;
    });
    return html`<div
      class="table"
      ?data-overflows=${totalWidthEm(columns) * this.#box.emPx > this.#roomPx + 1}
      part="table"
      role="grid"
      tabindex="0"
      aria-label=${view.label}
      aria-readonly="true"
      aria-rowcount=${this.#rows.length + 1}
      aria-activedescendant=${this.#cellId(this.#active.row, this.#active.column)}
      @scroll=${this.#followScroll}
      @keydown=${this.#onKey}
      @focus=${this.#onFocus}
      ${ref(this.#scroller)}
      ${styleProps({
        '--_columns': tracks.join(' '),
        '--_table-width': `calc(${totalWidthEm(columns)}em + ${ROW_PADDING_PX}px)`,
        '--_paper-font-size': `${Math.min(this.#box.emPx, this.#roomPx / totalWidthEm(columns))}px`,
        '--_view-width': `${this.#box.widthPx}px`,
        '--_pinned-width': `${this.#box.widthPx * PINNED_SHARE}px`,
        '--_row-height': `${this.#rowPx}px`,
      })}
    >
      <div class="table-head" role="rowgroup">
        <div class="table-row" role="row" aria-rowindex="1">
          ${columns.map((column, index) => this.#renderHeader(column, index))}
        </div>
        <div
          class="table-more"
          aria-hidden="true"
          title=${view.locale.msg('More columns')}
          @click=${() => scrollOnward(this.#scroller.value!)}
        >
          ${icon(CHEVRON_RIGHT)}
        </div>
      </div>
      <div class="table-body" role="rowgroup" ${styleProps({ height: `${this.#rows.length * this.#rowPx}px` })}>
        ${repeat(this.#drawnIndexes(), String, (index) => this.#renderRow(index))}
      </div>
    </div>`;
  }

  /** Scrolls to the top and forgets the keyboard's row. Call it before showing a different set of rows. */
  rewind(): void {
    this.#active.row = this.#box.firstBlock = 0;
    this.#selectedKey = undefined;
    this.#scroller.value?.scrollTo({ top: 0 });
  }

  hostUpdated(): void {
    const scroller = this.#scroller.value;
    if (scroller !== this.#watched?.scroller) {
      this.hostDisconnected();
      if (!scroller) return;
      this.#watched = { scroller, stop: new AbortController() };
      watchSize(scroller, () => this.#measure(), this.#watched.stop.signal);
      this.#measure();
    }
    if (!scroller) return;
    this.#revealNewSelection();
    this.#widenForNumbers(scroller);
  }

  hostDisconnected(): void {
    this.#watched?.stop.abort();
    this.#watched = this.#selectedKey = undefined;
  }

  /** The width that the columns can take without scrolling. */
  get #roomPx(): number {
    return this.#box.widthPx - ROW_PADDING_PX - 1;
  }

  get #rowPx(): number {
    return Math.round(this.#box.emPx * ROW_HEIGHT_EM);
  }

  #adoptView(view: TableView<Row>): void {
    const rows = this.sorted(view);
    let { row } = this.#active;
    if (rows !== this.#rows && view.keyOf && row > 0 && row < this.#rows.length) {
      const key = view.keyOf(this.#rows[row]);
      const moved = rows.findIndex((each) => view.keyOf?.(each) === key);
      row = Math.max(0, moved);
    }
    if (view.locale !== this.#view?.locale) this.#neededEm.clear();
    if (rows !== this.#rows) this.#nameSplits.clear();
    this.#view = view;
    this.#rows = rows;
    const columns = view.columns.map((column) => ({ ...column, neededEm: this.#neededEm.get(column.key) }));
    this.#columns = fitScrollingColumns(columns, rows, this.#roomPx / this.#box.emPx, this.sort);
    this.#setActive(row, this.#active.column);
  }

  /** Widens columns whose numbers or dates do not fit. A name may be cut short, but a cut number would be misread. */
  #widenForNumbers(scroller: HTMLElement): void {
    if (!this.#font) return;
    const drawn = [...scroller.querySelectorAll('.table-body > .table-row')];
    const rows = this.drawnRows;
    this.#columns.forEach((column, position) => {
      if (!rows.some((row) => typeof column.value?.(row) === 'number')) return;
      const texts = drawn.map(({ children }) => children[position]?.textContent ?? '');
      const neededEm = widestCellPx(texts, this.#font) / this.#box.emPx;
      if (neededEm <= (this.#neededEm.get(column.key) ?? 0)) return;
      this.#neededEm.set(column.key, neededEm);
      if (neededEm > column.widthEm) this.host.requestUpdate();
    });
  }

  #setActive(row: number, column: number): void {
    this.#active = {
      row: Math.max(HEADER, Math.min(row, this.#rows.length - 1)),
      column: Math.max(0, Math.min(column, this.#columns.length - 1)),
    };
  }

  #cellId(row: number, column: number): string {
    return `${this.#id}-${row + 1}-${column}`;
  }

  /** The rows in view, and the keyboard's row wherever it is, since screen readers need it in the DOM. */
  #drawnIndexes(): number[] {
    const count = Math.ceil(this.#box.heightPx / this.#rowPx) + 3 * BLOCK_ROWS;
    const start = Math.max(0, Math.min((this.#box.firstBlock - 1) * BLOCK_ROWS, this.#rows.length - count));
    const indexes = Array.from({ length: Math.min(count, this.#rows.length) }, (_, offset) => start + offset);
    const { row } = this.#active;
    return row === HEADER || indexes.includes(row) ? indexes : [...indexes, row].sort((a, b) => a - b);
  }

  #cellClass({ numeric }: Column<Row>, row: number, column: number): string {
    const isActive = row === this.#active.row && column === this.#active.column;
    return `table-cell${numeric ? ' numeric' : ''}${isActive ? ' active' : ''}`;
  }

  #renderHeader(column: Column<Row>, index: number): TemplateResult {
    const sort = this.sort?.key === column.key ? this.sort : undefined;
    return html`<div
      role="columnheader"
      id=${this.#cellId(HEADER, index)}
      class="${this.#cellClass(column, HEADER, index)}${column.value ? ' sortable' : ''}"
      title=${column.hint ?? column.label}
      aria-sort=${sort ? (sort.descending ? 'descending' : 'ascending') : nothing}
      @click=${() => this.#activate(HEADER, index)}
    >
      ${renderName(column.label, column.splitLabel)}${sort ? icon(sort.descending ? ARROW_DOWN : ARROW_UP) : nothing}
    </div>`;
  }

  #renderRow(index: number): TemplateResult {
    const row = this.#rows[index];
    const view = this.#view;
    return html`<div
      class="table-row"
      role="row"
      aria-rowindex=${index + 2}
      aria-selected=${view.onSelect ? String(view.isSelected?.(row) ?? false) : nothing}
      @click=${({ target }: Event) => {
        const cells = [...((target as Element).closest('.table-row')?.children ?? [])];
        this.#activate(index, cells.indexOf((target as Element).closest('.table-cell')!));
      }}
      @pointerenter=${view.onPoint && (() => view.onPoint!(row))}
      @pointerleave=${view.onPoint && (() => view.onPoint!(undefined))}
      ${styleProps({ top: `${index * this.#rowPx}px` })}
    >
      ${this.#columns.map((column, position) => {
        const value = column.value?.(row) ?? null;
        return html`<div
          role="gridcell"
          id=${this.#cellId(index, position)}
          class=${this.#cellClass(column, index, position)}
          title=${column.title?.(row) ?? (typeof value === 'string' ? value : nothing)}
        >
          ${column.render?.(row) ?? this.#renderValue(column, value)}
        </div>`;
      })}
    </div>`;
  }

  #splitOf(column: Column<Row>, name: string) {
    const { key } = column;
    if (!this.#nameSplits.has(key))
      this.#nameSplits.set(key, splitAlikeNames(this.#rows.map((row) => String(column.value?.(row)))));
    return this.#nameSplits.get(key)?.get(name);
  }

  #renderValue(column: Column<Row>, value: string | number | null): unknown {
    const { locale } = this.#view;
    const split = column.isName && typeof value === 'string' && this.#splitOf(column, value);
    if (split) return renderName(value, split);
    if (value !== null) return typeof value === 'number' ? locale.number(value) : html`<bdi>${value}</bdi>`;
    const label = locale.msg('Not reported');
    return html`<span class="muted" role="img" aria-label=${label} title=${label}>${NOT_REPORTED}</span>`;
  }

  #activate(row: number, position: number): void {
    this.#setActive(row, position);
    const column = this.#columns[this.#active.column];
    if (row !== HEADER) this.#view.onSelect?.(this.#rows[row]);
    else if (column.value) {
      const descending = this.sort?.key === column.key ? !this.sort.descending : !!column.numeric;
      this.sort = { key: column.key, descending };
      this.#revealRow(0);
    }
    this.host.requestUpdate();
  }

  readonly #onKey = (event: KeyboardEvent) => {
    const scroller = this.#scroller.value;
    if (!scroller || event.altKey || event.metaKey || event.shiftKey) return;
    const { row, column } = this.#active;
    const page = Math.max(1, Math.floor(this.#box.heightPx / this.#rowPx) - 2);
    const forward = scroller.matches(':dir(rtl)') ? -1 : 1;
    const targets: Record<string, [row: number, column: number] | undefined> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - forward],
      ArrowRight: [row, column + forward],
      PageUp: [Math.max(0, row - page), column],
      PageDown: [row + page, column],
      Home: [0, column],
      End: [Infinity, column],
    };
    const target = targets[event.key];
    if (target) {
      this.#setActive(...target);
      this.#revealActive();
      this.host.requestUpdate();
    } else if (event.key === 'Enter' || event.key === ' ') this.#activate(row, column);
    else return;
    event.preventDefault();
  };

  readonly #onFocus = () => {
    if (this.#scroller.value?.matches(':focus-visible')) this.#revealActive();
  };

  #revealActive(): void {
    if (this.#active.row !== HEADER) this.#revealRow(this.#active.row);
    revealColumn(this.#scroller.value!, this.#active.column);
  }

  /** Not `scrollIntoView`, which would scroll the host page too. */
  #revealRow(index: number): void {
    const scroller = this.#scroller.value!;
    const bottomPx = (index + 2) * this.#rowPx - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, bottomPx), index * this.#rowPx);
    this.#followScroll();
  }

  #revealNewSelection(): void {
    const view = this.#view;
    const index = view.isSelected ? this.#rows.findIndex((row) => view.isSelected?.(row)) : -1;
    const key = index < 0 ? undefined : (view.keyOf?.(this.#rows[index]) ?? index);
    if (key === this.#selectedKey) return;
    this.#selectedKey = key;
    if (index < 0) return;
    this.#setActive(index, this.#active.column);
    this.#revealRow(index);
    this.host.requestUpdate();
  }

  readonly #followScroll = () => {
    if (this.#scroller.value) markOverflow(this.#scroller.value);
    this.#setBox({ firstBlock: Math.floor((this.#scroller.value?.scrollTop ?? 0) / this.#rowPx / BLOCK_ROWS) });
  };

  #measure(): void {
    const scroller = this.#scroller.value;
    if (!scroller?.clientWidth) return;
    const { fontSize, fontFamily } = getComputedStyle(scroller);
    const emPx = parseFloat(fontSize);
    this.#font = `${fontSize} ${fontFamily}`;
    this.#setBox({ emPx, widthPx: scroller.clientWidth, heightPx: scroller.clientHeight });
    this.#followScroll();
  }

  #setBox(changes: Partial<Record<'emPx' | 'widthPx' | 'heightPx' | 'firstBlock', number>>): void {
    const box = { ...this.#box, ...changes };
    if (JSON.stringify(box) === JSON.stringify(this.#box)) return;
    this.#box = box;
    this.host.requestUpdate();
  }
}
