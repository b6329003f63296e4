import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import type { InputName } from '../../../src/inputs/names.js';
import type { Cell } from '../../../src/text/csv.js';
import { str } from '../../../src/text/locale.js';
import { describeRange } from '../../../src/metrics/describe.js';
import type { MetricInputs } from '../../../src/metrics/load-chart.js';
import { subjectOf, type Metric } from '../../../src/metrics/metric.js';
import type { RankedRow, Ranking } from '../../../src/metrics/rankings.js';
import { foldText } from '../../../src/text/fold-text.js';
import type { Demand } from '../../../src/oap/client.js';
import type { ErrorInfo } from '../base/events.js';
import { renderFrame, renderNoData } from '../base/frame.js';
import { LoadController } from '../base/load-controller.js';
import { SubjectWatch } from '../base/subject-watch.js';
import type { Widget } from '../base/widget.js';
import { renderOlderNote, trackFreshness } from '../chart/freshness.js';
import { csvButton, type CsvFile } from '../ui/download.js';
import { ALERT, icon } from '../ui/icons.js';
import { renderMessage } from '../ui/messages.js';
import { RowList, type RowListOptions } from './row-list.js';
import type { Sort } from './table.js';

/** A row of `data`. It has an `error` only where OAP failed to read some of its numbers. */
export type RankedData<Row, Field extends keyof Row> = Pick<Row, Field> & { name: string; error?: ErrorInfo };

export interface RankingOptions<Row extends RankedRow, Field> extends Pick<
  RowListOptions<Row>,
  'sort' | 'columns' | 'selection' | 'pickOf'
> {
  reads(): readonly InputName[];
  checkInputs(): void;
  /** The column that an attribute sorts by, largest first. A change replaces the reader's order. */
  sortKey?(): string | undefined;
  rank(inputs: MetricInputs, demand: Demand): Promise<Ranking<Row>>;
  /** A metric that counts the same things, so that the list can tell when a chart of it is newer. */
  metric: Metric;
  /** The numbers that go into `data` and the CSV. */
  fields: Field[];
  /** With fewer rows there is no filter, since a short list is quicker to read. */
  minRowsToFilter: number;
}

/** What one ranking adds to the usual frame. */
export interface RankingExtras {
  /** Goes in the subheading, before the range. */
  detail?: string;
  /** Goes before the CSV button. */
  action?: unknown;
  emptyMessage?: string;
}

/** Loads and draws a list of names with their totals over the range. */
export class RankingController<Row extends RankedRow, Field extends keyof Row & string> implements ReactiveController {
  readonly #host: Widget;
  readonly #options: RankingOptions<Row, Field>;
  readonly #loader: LoadController<Ranking<Row>>;
  readonly #list: RowList<Row>;
  readonly #subject = new SubjectWatch();
  #nameFilter = '';
  /** The last order that `sortKey` asked for. The reader may have picked another since. */
  #hostSort?: Sort;

  constructor(host: Widget, options: RankingOptions<Row, Field>) {
    this.#host = host;
    this.#options = options;
    this.#loader = new LoadController<Ranking<Row>>(host, {
      reads: () => options.reads(),
      checkInputs: () => options.checkInputs(),
      load: (run) => this.#load(run),
      isEmpty: ({ rows }) => rows.length === 0,
    });
    this.#list = new RowList(host, {
      ...options,
      keyOf: ({ name }) => name,
      filterKey: () => this.#nameFilter,
      filter: (rows) => {
        const wanted = foldText(this.#nameFilter);
        return rows.filter(({ name }) => foldText(name).includes(wanted));
      },
    });
    host.addController(this);
  }

  get data(): { rows: RankedData<Row, Field>[] } | undefined {
    const ranking = this.#loader.result;
    return ranking && { rows: this.#list.shown(ranking.rows, this.#newSort()).map((row) => this.#toDataRow(row)) };
  }

  hostUpdate(): void {
    const sort = this.#newSort();
    if (sort) this.#list.table.sort = this.#hostSort = sort;
    if (this.#subject.hasChanged(this.#host.inputs, this.#options.reads())) this.#nameFilter = '';
  }

  /** The whole frame. `title` names the CSV file. */
  render(title: string, { detail, action, emptyMessage }: RankingExtras): TemplateResult {
    const host = this.#host;
    const ranking = this.#loader.result;
    if (!ranking) return renderFrame(host);
    const subheading = this.#describeCoverage(ranking, detail);
    if (this.#loader.isEmpty) {
      const content = emptyMessage ? renderMessage(emptyMessage) : renderNoData(host);
      return renderFrame(host, { subheading, actions: [action], content });
    }
    return renderFrame(host, {
      subheading,
      actions: [action, csvButton(host.locale, () => this.#toCsv(title, ranking))],
      content: [
        this.#renderFilter(ranking),
        this.#list.render(ranking.rows),
        this.#renderNotes(ranking),
        renderOlderNote(host),
      ],
    });
  }

  /** An error mark for a cell, if OAP failed to read any of these fields of the row. */
  renderUnread({ unread, failure }: Row, ...fields: Field[]): TemplateResult | undefined {
    if (!fields.some((field) => unread.includes(field))) return undefined;
    return html`<span class="unread danger" title=${failure?.describe(this.#host.locale) ?? ''}
      >${icon(ALERT)}${this.#host.locale.msg('Error')}</span
    >`;
  }

  #newSort(): Sort | undefined {
    const key = this.#options.sortKey?.();
    return key && key !== this.#hostSort?.key ? { key, descending: true } : undefined;
  }

  #load(demand: Demand): Promise<Ranking<Row>> {
    const { client, service, from, to, zone: timeZone, coldStage } = this.#host;
    const source = { endpoint: client.endpoint, subject: subjectOf(this.#options.metric) };
    const rank = () => this.#options.rank({ service, from, to, timeZone, coldStage }, demand);
    return trackFreshness(this.#host, source, demand, rank);
  }

  #toDataRow(row: Row): RankedData<Row, Field> {
    const { name, failure } = row;
    return {
      name,
      ...(Object.fromEntries(this.#options.fields.map((field) => [field, row[field]])) as Pick<Row, Field>),
      ...(failure && { error: { code: failure.code, message: failure.describe(this.#host.locale) } }),
    };
  }

  #toCsv(title: string, { rows, agent, range }: Ranking<Row>): CsvFile {
    const [from, to] = [range.fromMs, range.toMs].map((atMs) => new Date(atMs).toISOString());
    const cellsOf = (row: Row) => this.#options.fields.map((field) => row[field] as Cell);
    return {
      name: `${title} ${agent ?? ''}`,
      rows: [
        ['name', ...this.#options.fields, 'from', 'to', 'error', ...(agent ? ['agent'] : [])],
        ...this.#list
          .shown(rows)
          .map((row) => [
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

  #renderFilter({ rows }: Ranking<Row>): unknown {
    if (!this.#nameFilter && rows.length < this.#options.minRowsToFilter) return nothing;
    const label = this.#host.locale.msg('Filter by name');
    return html`<div class="filters">
      ${this.#list.renderSearchField(label, this.#nameFilter, (value) => (this.#nameFilter = value))}
    </div>`;
  }

  #describeCoverage({ agent, range, window }: Ranking<Row>, detail = ''): string {
    const { locale, zone: timeZone } = this.#host;
    return [
      this.#host.inputs.own.has('service') && agent,
      detail,
      describeRange(locale, range, { timeZone, offsetMinutes: window.offsetMinutes, nowMs: window.nowMs }),
      range.bucket !== 'day' && timeZone,
      window.coldStage && locale.msg('cold stage'),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  #renderNotes({ rows, cutAt, window }: Ranking<Row>): unknown {
    const { locale } = this.#host;
    const { msg } = locale;
    const failures = rows.flatMap(({ failure }) => failure ?? []);
    const count = locale.number(failures.length);
    const sentences = [
      failures.length > 0 &&
        locale.plural(
          failures.length,
          msg(str`${count} row could not be read in full.`),
          msg(str`${count} rows could not be read in full.`),
        ),
      failures.at(0)?.describe(locale),
      cutAt && msg(str`OAP gave its limit of ${locale.number(cutAt)} names, so some may be missing. Narrow the range.`),
      window.wanted.fromMs < window.retainedFromMs && msg('Earlier data is past OAP’s retention.'),
    ].filter(Boolean);
    if (sentences.length === 0) return nothing;
    return html`<p class="notes ${failures.length > 0 ? 'danger' : 'muted'}" part="notes">
      <span role="status">${sentences.join(' ')}</span>
      ${failures.length > 0 ? html`<button @click=${() => this.#host.reload()}>${msg('Retry')}</button>` : nothing}
    </p>`;
  }
}
