import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { InputValues } from '../../../src/inputs/names.js';
import { pick } from '../base/picks.js';
import type { Widget } from '../base/widget.js';
import { icon, SEARCH } from '../ui/icons.js';
import { renderMessage } from '../ui/messages.js';
import { Table, type Column, type Sort } from './table.js';

export interface RowListOptions<Row> {
  /** The order until the reader picks another. */
  sort?: Sort;
  /** Gets all the rows, filtered out or not. */
  columns(rows: Row[]): Column<Row>[];
  keyOf(row: Row): string;
  /** Makes the test for the selected row. The test runs on every row, so read inputs outside it. */
  selection(): (row: Row) => boolean;
  /** The inputs that picking a row sets. */
  pickOf(row: Row): InputValues;
  /** The pointer has entered a row, or left it. */
  onPoint?: (row: Row | undefined) => void;
  filter(rows: Row[]): Row[];
  /** Changes whenever `filter` would keep other rows. */
  filterKey(): string;
}

/** The table of a list widget: the reader filters and sorts its rows, and picks one. */
export class RowList<Row> {
  readonly table: Table<Row>;
  readonly #host: Widget;
  readonly options: RowListOptions<Row>;
  #filtered?: { source: Row[]; filterKey: string; rows: Row[] };
  #drawnFilterKey?: string;

  constructor(host: Widget, options: RowListOptions<Row>) {
    this.#host = host;
    this.options = options;
    this.table = new Table(host, options.sort);
  }

  /** The rows as shown, filtered and sorted, which is also what `data` and the CSV hold. */
  shown(rows: Row[], sort?: Sort): readonly Row[] {
    return this.table.sorted(
      {
        rows: this.#filter(rows),
        columns: this.options.columns(rows),
        locale: this.#host.locale,
      },
      sort,
    );
  }

  render(allRows: Row[], noMatchMessage = this.#host.locale.msg('Nothing matches the filter.')): TemplateResult {
    const options = this.options;
    if (this.#drawnFilterKey !== options.filterKey()) this.table.rewind();
    this.#drawnFilterKey = options.filterKey();
    const rows = this.#filter(allRows);
    if (rows.length === 0) return renderMessage(noMatchMessage);
    return this.table.render({
      locale: this.#host.locale,
      label: this.#host.shownHeading,
      columns: options.columns(allRows),
      rows,
      keyOf: (row) => options.keyOf(row),
      isSelected: options.selection(),
      onPoint: options.onPoint,
      onSelect: (row) => pick(this.#host, options.pickOf(row)),
    });
  }

  renderSearchField(label: string, value: string, onInput: (value: string) => void): TemplateResult {
    return html`<div class="search">
      ${icon(SEARCH)}
      <input
        type="search"
        autocomplete="off"
        spellcheck="false"
        aria-label=${label}
        placeholder=${label}
        .value=${live(value)}
        @input=${({ target }: Event) => {
          onInput((target as HTMLInputElement).value);
          this.#host.requestUpdate();
        }}
      />
    </div>`;
  }

  /** Cached, since the table sorts again whenever it gets another array. */
  #filter(source: Row[]): Row[] {
    const filterKey = this.options.filterKey();
    if (this.#filtered?.source !== source || this.#filtered.filterKey !== filterKey) {
      this.#filtered = { source, filterKey, rows: this.options.filter(source) };
    }
    return this.#filtered.rows;
  }
}
