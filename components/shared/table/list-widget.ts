import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { InputValues } from '../../../src/inputs/names.js';
import { csvButton, type CsvFile } from '../ui/download.js';
import { icon, SEARCH } from '../ui/icons.js';
import { renderMessage } from '../ui/messages.js';
import { widgetStyles } from '../ui/styles.js';
import { PickingWidget } from '../base/picking-widget.js';
import { tableStyles, type Column, type Table } from './table.js';

const listStyles = css`
  .subheading,
  .notes {
    font-size: 0.92em;
  }
  .subheading {
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .filters {
    display: flex;
    flex: none;
    gap: 6px;
    padding: 2px 12px 8px;
  }
  .filters > * {
    flex: 0 1 18em;
    min-width: 0;
  }
  .filters > :only-child {
    flex-basis: 22em;
  }
  .search {
    position: relative;
  }
  .search > .icon {
    position: absolute;
    inset-inline-start: 7px;
    top: calc(50% - 7px);
    width: 14px;
    height: 14px;
    color: var(--_muted);
    pointer-events: none;
  }
  .search > input {
    width: 100%;
    padding-inline-start: 26px;
    text-overflow: ellipsis;
  }
  .notes {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    margin: 0;
    padding: 5px 12px 6px;
    border-top: 1px solid var(--_grid);
  }
  .notes > span {
    flex: 1;
  }
  .danger {
    color: var(--_danger);
  }
  .warning {
    color: var(--_warning);
  }
`;

/**
 * What the lists share: a table whose rows select, filters above it, notes below it, and CSV. `data` and the CSV hold
 * the rows as shown, filtered and sorted.
 * @fires oap-select - The reader picked a row. `detail` holds the inputs that would change.
 * @csspart table - The scrolling table.
 * @csspart notes - The remarks at the bottom.
 */
export abstract class ListWidget<Result extends { rows: Row[] }, Row, DataRow> extends PickingWidget<
  Result,
  { rows: DataRow[] }
> {
  static override styles: CSSResultGroup = [widgetStyles, tableStyles, listStyles];

  protected abstract readonly table: Table<Row>;
  #filtered?: { source: Row[]; filterKey: string; rows: Row[] };

  protected abstract columns(result: Result): Column<Row>[];
  protected abstract keyOf(row: Row): string;
  /** The test for the selected row. It runs on every row, so inputs are read once, outside it. */
  protected abstract selection(): (row: Row) => boolean;
  protected abstract pickOf(row: Row): InputValues;
  protected abstract toDataRow(row: Row): DataRow;
  protected abstract toCsv(rows: readonly Row[], result: Result): CsvFile;
  /** Changes whenever `filter` would keep other rows. */
  protected abstract filterKey(): string;
  protected abstract filter(rows: Row[]): Row[];
  protected abstract renderFilters(result: Result): unknown;
  protected abstract renderNotes(result: Result): unknown;

  protected shownRows(result: Result): readonly Row[] {
    return this.table.sorted({ rows: this.#filteredRows(result), columns: this.columns(result), locale: this.locale });
  }

  protected toData(result: Result): { rows: DataRow[] } {
    return { rows: this.shownRows(result).map((row) => this.toDataRow(row)) };
  }

  protected override isEmpty({ rows }: Result): boolean {
    return rows.length === 0;
  }

  protected override renderActions(result: Result): unknown {
    return this.isEmpty(result) ? nothing : csvButton(this.locale, () => this.toCsv(this.shownRows(result), result));
  }

  protected renderContent(result: Result): unknown {
    const rows = this.#filteredRows(result);
    const table = () =>
      this.table.render({
        locale: this.locale,
        label: this.heading || this.defaultHeading(),
        columns: this.columns(result),
        rows,
        keyOf: (row) => this.keyOf(row),
        isSelected: this.selection(),
        onSelect: (row) => this.pick(this.pickOf(row)),
      });
    return [
      this.renderFilters(result),
      rows.length > 0 ? table() : renderMessage(this.noMatchMessage()),
      this.renderNotes(result),
    ];
  }

  protected noMatchMessage(): string {
    return this.locale.msg('Nothing matches the filter.');
  }

  protected renderSearchField(label: string, value: string, onInput: (value: string) => void): TemplateResult {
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
          this.requestUpdate();
        }}
      />
    </div>`;
  }

  #filteredRows({ rows: source }: Result): Row[] {
    const filterKey = this.filterKey();
    if (this.#filtered?.source !== source || this.#filtered.filterKey !== filterKey) {
      if (this.#filtered?.filterKey !== filterKey) this.table.rewind();
      this.#filtered = { source, filterKey, rows: this.filter(source) };
    }
    return this.#filtered.rows;
  }
}
