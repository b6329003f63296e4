import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { Deferred } from '../../../src/async/deferred.js';
import type { InputName } from '../../../src/inputs/names.js';
import type { Cell } from '../../../src/text/csv.js';
import type { MetricInputs } from '../../../src/metrics/load-chart.js';
import { subjectOf, type Metric } from '../../../src/metrics/metric.js';
import type { RankedColumn } from '../../../src/metrics/rankings/columns.js';
import {
  describeRankingNotes,
  describeRankingScope,
  type RankingWords,
} from '../../../src/metrics/rankings/describe.js';
import type { RankedRow, Ranking, RankingDemand } from '../../../src/metrics/rankings/ranking.js';
import { foldText } from '../../../src/text/fold-text.js';
import type { ErrorInfo } from '../base/events.js';
import { renderFrame, renderNoData } from '../base/frame.js';
import { LoadController, type Run } from '../base/load-controller.js';
import { SubjectWatch } from '../base/subject-watch.js';
import type { Widget } from '../base/widget.js';
import { renderOlderNote, trackFreshness } from '../chart/freshness.js';
import { exportButton } from '../export/button.js';
import type { CsvFile } from '../ui/download.js';
import { renderMessage } from '../ui/messages.js';
import { toTableColumn } from './ranked-cells.js';
import type { RowList, RowListOptions } from './row-list.js';
import type { Sort } from './table.js';

const EXPORT_CODE = new Deferred(() => import('./ranking-export.js'));

const LIST_CODE = new Deferred(() => import('./row-list.js'));

/** A row of `data`. It has an `error` only where OAP failed to read some of its numbers. */
export type RankedData<Row, Field extends keyof Row> = Pick<Row, Field> & { name: string; error?: ErrorInfo };

export interface RankingOptions<Row extends RankedRow, Field, Result = Ranking<Row>> extends Pick<
  RowListOptions<Row>,
  'sort' | 'selection' | 'pickOf'
> {
  columns(ranking: Result): RankedColumn<Row>[];
  reads(): readonly InputName[];
  checkInputs(): void;
  /** The column that an attribute sorts by, largest first. A change replaces the reader's order. */
  sortKey?(): string | undefined;
  /** Whether it compares even without `compare`. */
  needsComparison?(): boolean;
  rank(inputs: MetricInputs, demand: RankingDemand<Result>): Promise<Result>;
  /** A metric that counts the same things, so that the list can tell when a chart of it is newer. */
  metric: Metric;
  /** The numbers that go into `data` and the CSV. */
  fields(): Field[];
  /** More columns for the CSV, by name. */
  csvExtras?: Record<string, (row: Row) => Cell>;
  /** With fewer rows there is no filter, since a short list is quicker to read. */
  minRowsToFilter: number;
}

/** What one ranking adds to the usual frame. */
export interface RankingExtras extends RankingWords {
  /** Goes before the download button. */
  action?: unknown;
}

/** Loads and draws a list of names with their totals over the range. */
export class RankingController<
  Row extends RankedRow,
  Field extends keyof Row & string,
  Result extends Ranking<Row> = Ranking<Row>,
> implements ReactiveController {
  readonly #host: Widget;
  readonly #options: RankingOptions<Row, Field, Result>;
  readonly #loader: LoadController<Result>;
  /** Made with the first result. */
  #list?: RowList<Row>;
  readonly #subject = new SubjectWatch();
  #nameFilter = '';
  /** The last order that `sortKey` asked for. The reader may have picked another since. */
  #hostSort?: Sort;

  constructor(host: Widget, options: RankingOptions<Row, Field, Result>) {
    this.#host = host;
    this.#options = options;
    this.#loader = new LoadController<Result>(host, {
      reads: () => options.reads(),
      ownInputs: () => [this.#compares],
      checkInputs: () => options.checkInputs(),
      load: (run) => this.#load(run),
      isEmpty: ({ rows }) => rows.length === 0,
    });
    host.addController(this);
  }

  get result(): Result | undefined {
    return this.#loader.result;
  }

  get data(): { rows: RankedData<Row, Field>[] } | undefined {
    const ranking = this.#loader.result;
    return ranking && { rows: this.#list!.shown(ranking.rows, this.#newSort()).map((row) => this.#toDataRow(row)) };
  }

  hostUpdate(): void {
    // A result can also come from the element that this one replaces, by when the code has arrived too.
    if (this.result) this.#makeList();
    const sort = this.#newSort();
    if (sort && this.#list) this.#list.table.sort = this.#hostSort = sort;
    if (this.#subject.hasChanged(this.#host.inputs, this.#options.reads())) this.#nameFilter = '';
  }

  /** The whole frame. `title` names the CSV file. */
  render(title: string, { detail, action, emptyMessage, remark }: RankingExtras): TemplateResult {
    const host = this.#host;
    const ranking = this.#loader.result;
    if (!ranking) return renderFrame(host);
    const subheading = describeRankingScope(host, ranking, host.inputs.own.has('service'), detail);
    if (this.#loader.isEmpty) {
      const content = emptyMessage ? renderMessage(emptyMessage) : renderNoData(host);
      return renderFrame(host, { subheading, actions: [action], content });
    }
    return renderFrame(host, {
      subheading,
      actions: [action, this.#renderExportButton(title, ranking, { detail, remark })],
      content: [
        this.#renderFilter(ranking),
        this.#list!.render(ranking.rows),
        this.#renderNotes(ranking, remark),
        renderOlderNote(host),
      ],
    });
  }

  get #compares(): boolean {
    return this.#host.compare || !!this.#options.needsComparison?.();
  }

  #newSort(): Sort | undefined {
    const key = this.#options.sortKey?.();
    return key && key !== this.#hostSort?.key ? { key, descending: true } : undefined;
  }

  #makeList(): void {
    const options = this.#options;
    this.#list ??= new LIST_CODE.module.RowList<Row>(this.#host, {
      ...options,
      columns: () => options.columns(this.#loader.result!).map(toTableColumn),
      keyOf: ({ name }) => name,
      filterKey: () => this.#nameFilter,
      filter: (rows) => {
        const wanted = foldText(this.#nameFilter);
        return rows.filter(({ name }) => foldText(name).includes(wanted));
      },
    });
  }

  async #load(run: Run<Result>): Promise<Result> {
    const { client, service, from, to, zone: timeZone, coldStage, prices } = this.#host;
    const source = { endpoint: client.endpoint, subject: subjectOf(this.#options.metric) };
    const inputs = { service, from, to, timeZone, coldStage, prices, compare: this.#compares };
    // On a refresh, a whole list is better than a newer part of one.
    const showPartial = (part: Result) => {
      if (!LIST_CODE.isLoaded) return;
      this.#makeList();
      run.showPartial(part);
    };
    const demand = { ...run, showPartial: run.previous ? undefined : showPartial };
    const rank = () => this.#options.rank(inputs, demand);
    const [ranking] = await Promise.all([trackFreshness(this.#host, source, demand, rank), LIST_CODE.load()]);
    this.#makeList();
    return ranking;
  }

  #toDataRow(row: Row): RankedData<Row, Field> {
    const { name, failure } = row;
    return {
      name,
      ...(Object.fromEntries(this.#options.fields().map((field) => [field, row[field]])) as Pick<Row, Field>),
      ...(failure && { error: { code: failure.code, message: failure.describe(this.#host.locale) } }),
    };
  }

  #toCsv(title: string, { rows, agent, range }: Ranking<Row>): CsvFile {
    const [from, to] = [range.fromMs, range.toMs].map((atMs) => new Date(atMs).toISOString());
    const fields = this.#options.fields();
    const extras = this.#options.csvExtras ?? {};
    const cellsOf = (row: Row) => [
      ...fields.map((field) => row[field] as Cell),
      ...Object.values(extras).map((cellOf) => cellOf(row)),
    ];
    return {
      name: `${title} ${agent ?? ''}`,
      rows: [
        ['name', ...fields, ...Object.keys(extras), 'from', 'to', 'error', ...(agent ? ['agent'] : [])],
        ...this.#list!.shown(rows).map((row) => [
          row.name,
          ...cellsOf(row),
          from,
          to,
          row.failure?.describe(this.#host.locale) ?? null,
          ...(agent ? [agent] : []),
        ]),
      ],
    };
  }

  /** Not while rows are still arriving, since a file could not say that its top rows may change. */
  #renderExportButton(title: string, ranking: Result, words: RankingWords): unknown {
    if (this.#loader.status === 'streaming') return nothing;
    return exportButton(this.#host, EXPORT_CODE, () => {
      const [columns, rows] = [this.#options.columns(ranking), this.#list!.shown(ranking.rows)];
      return {
        picture: { ...words, ranking, columns, rows, sort: this.#list!.table.sort },
        csv: this.#toCsv(title, ranking),
      };
    });
  }

  #renderFilter({ rows }: Ranking<Row>): unknown {
    if (!this.#nameFilter && rows.length < this.#options.minRowsToFilter) return nothing;
    const label = this.#host.locale.msg('Filter by name');
    return html`<div class="filters">
      ${this.#list!.renderSearchField(label, this.#nameFilter, (value) => (this.#nameFilter = value))}
    </div>`;
  }

  #renderNotes(ranking: Ranking<Row>, remark?: string): unknown {
    const { msg } = this.#host.locale;
    const { text, hasFailures } = describeRankingNotes(this.#host, ranking, remark);
    if (!text) return nothing;
    return html`<p class="notes ${hasFailures ? 'danger' : 'muted'}" part="notes">
      <span role="status">${text}</span>
      ${hasFailures ? html`<button @click=${() => this.#host.reload()}>${msg('Retry')}</button>` : nothing}
    </p>`;
  }
}
