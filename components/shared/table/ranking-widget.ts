import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import type { Cell } from '../../../src/text/csv.js';
import { str } from '../../../src/text/locale.js';
import { describeRange } from '../../../src/metrics/describe.js';
import type { MetricInputs } from '../../../src/metrics/load-chart.js';
import { subjectOf, type Metric } from '../../../src/metrics/metric.js';
import type { RankedRow, Ranking } from '../../../src/metrics/rankings.js';
import { foldText } from '../../../src/text/fold-text.js';
import type { Demand } from '../../../src/oap/client.js';
import { renderOlderNote, trackFreshness } from '../chart/freshness.js';
import type { CsvFile } from '../ui/download.js';
import type { ErrorInfo } from '../base/events.js';
import { ALERT, icon } from '../ui/icons.js';
import { styleProps } from '../ui/style-props.js';
import { SubjectWatch } from '../base/subject-watch.js';
import { ListWidget } from './list-widget.js';

const rankingStyles = css`
  .unread {
    display: inline-flex;
    align-items: center;
    gap: 4px;
  }
  .bar {
    display: inline-block;
    min-width: 2px;
    height: 0.6em;
    border-radius: 2px;
    background: var(--_accent);
    opacity: 0.75;
    forced-color-adjust: none;
  }
`;

/** A row of `data`. It has an `error` only where OAP failed to read some of its numbers. */
export type RankedData<Row, Field extends keyof Row> = Pick<Row, Field> & { name: string; error?: ErrorInfo };

/** A list of totals over a range. */
export abstract class RankingWidget<Row extends RankedRow, Field extends keyof Row & string> extends ListWidget<
  Ranking<Row>,
  Row,
  RankedData<Row, Field>
> {
  static override styles: CSSResultGroup = [ListWidget.styles, rankingStyles];

  /** The numbers that go into `data` and the CSV. */
  protected abstract readonly fields: Field[];
  /** A short list is quicker to read than to filter. */
  protected abstract readonly minRowsToFilter: number;
  readonly #subject = new SubjectWatch();
  #nameFilter = '';

  protected override willUpdate(): void {
    if (this.#subject.hasChanged(this.inputs, this.reads)) this.#nameFilter = '';
  }

  protected get metricInputs(): MetricInputs {
    const { service, from, to, zone: timeZone, coldStage } = this;
    return { service, from, to, timeZone, coldStage };
  }

  /** Runs `rank`, whose numbers are of the same things as `metric`'s. */
  protected loadRanking(metric: Metric, ask: Demand, rank: () => Promise<Ranking<Row>>): Promise<Ranking<Row>> {
    return trackFreshness(this, { endpoint: this.client.endpoint, subject: subjectOf(metric) }, ask, rank);
  }

  protected override renderContent(ranking: Ranking<Row>): unknown {
    return [super.renderContent(ranking), renderOlderNote(this, this.locale, this.zone)];
  }

  protected keyOf({ name }: Row): string {
    return name;
  }

  protected toDataRow(row: Row): RankedData<Row, Field> {
    const { name, failure } = row;
    return {
      name,
      ...(Object.fromEntries(this.fields.map((field) => [field, row[field]])) as Pick<Row, Field>),
      ...(failure && { error: { code: failure.code, message: failure.describe(this.locale) } }),
    };
  }

  protected toCsv(rows: readonly Row[], { agent, range }: Ranking<Row>): CsvFile {
    const [from, to] = [range.fromMs, range.toMs].map((atMs) => new Date(atMs).toISOString());
    const cellsOf = (row: Row) => this.fields.map((field) => row[field] as Cell);
    return {
      name: `${this.defaultHeading()} ${agent ?? ''}`,
      rows: [
        ['name', ...this.fields, 'from', 'to', 'error', ...(agent ? ['agent'] : [])],
        ...rows.map((row) => [
          row.name,
          ...cellsOf(row),
          from,
          to,
          row.failure?.describe(this.locale) ?? null,
          ...(agent ? [agent] : []),
        ]),
      ],
    };
  }

  protected filterKey(): string {
    return this.#nameFilter;
  }

  protected filter(rows: Row[]): Row[] {
    const wanted = foldText(this.#nameFilter);
    return rows.filter(({ name }) => foldText(name).includes(wanted));
  }

  protected renderFilters({ rows }: Ranking<Row>): unknown {
    if (!this.#nameFilter && rows.length < this.minRowsToFilter) return nothing;
    const label = this.locale.msg('Filter by name');
    return html`<div class="filters">
      ${this.renderSearchField(label, this.#nameFilter, (value) => (this.#nameFilter = value))}
    </div>`;
  }

  protected override renderSubheading({ agent, range, window }: Ranking<Row>, detail = ''): string {
    const { locale, zone: timeZone } = this;
    return [
      this.inputs.own.has('service') && agent,
      detail,
      describeRange(locale, range, { timeZone, offsetMinutes: window.offsetMinutes, nowMs: window.nowMs }),
      range.bucket !== 'day' && timeZone,
      window.coldStage && locale.msg('cold stage'),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  /** The mark of a number that OAP failed to read, if any of these fields is one. */
  protected renderUnread({ unread, failure }: Row, ...fields: Field[]): TemplateResult | undefined {
    if (!fields.some((field) => unread.includes(field))) return undefined;
    return html`<span class="unread danger" title=${failure?.describe(this.locale) ?? ''}
      >${icon(ALERT)}${this.locale.msg('Error')}</span
    >`;
  }

  protected renderBar(value: number | null, whole: number): unknown {
    return value ? html`<span class="bar" ${styleProps({ width: `${(100 * value) / whole}%` })}></span>` : nothing;
  }

  protected renderNotes({ rows, cutAt, window }: Ranking<Row>): unknown {
    const { locale } = this;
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
      ${failures.length > 0 ? html`<button @click=${() => this.reload()}>${msg('Retry')}</button>` : nothing}
    </p>`;
  }
}
