// The list's tokens, cost and failures. This code is fetched only behind the gateway, which works them out.
import { html, nothing, type ReactiveController } from 'lit';
import { Progress } from '../../src/async/progress.js';
import { queueLightWork } from '../../src/async/scheduler.js';
import type { ListedConversation } from '../../src/conversation/list/listing.js';
import type { Measured } from '../../src/conversation/list/measured.js';
import { Measurer, type Terms } from '../../src/conversation/list/measurer.js';
import { describeBasis, describeEstimate, describeUnpriced } from '../../src/prices/describe.js';
import { str } from '../../src/text/locale.js';
import { FollowUp } from '../shared/base/follow-up.js';
import type { Widget } from '../shared/base/widget.js';
import type { Column } from '../shared/table/table.js';
import { infoButton } from '../shared/ui/info-button.js';
import { spendColumns } from './spend-columns.js';

export { loadPrices } from '../../src/prices/load-prices.js';

type Rows = readonly ListedConversation[];

/** Measures the rows that are in view, or all of them for a ranking, which keeps the list's status at `streaming`. */
export class Spending extends FollowUp implements ReactiveController {
  readonly #host: Widget;
  #session?: { measurer: Measurer; stop: AbortController };
  #terms?: Terms;
  /** The rows of the ranking, and the same in the order of measuring. */
  #ranked?: { rows: Rows; queue: Rows };
  #looked: Rows = [];

  constructor(host: Widget) {
    super();
    this.#host = host;
    host.addController(this);
    host.statusController.loaders.push(this);
  }

  get isBusy(): boolean {
    return !!this.#ranked && this.#isWaitingFor(this.#ranked.rows);
  }

  /** Changes whenever a figure may have. */
  get revision(): number {
    return this.#session?.measurer.revision ?? 0;
  }

  /** Takes the terms of the listing that is about to be drawn. Figures stay through a refresh until they are replaced. */
  follow(terms: Terms): void {
    if (terms === this.#terms || !this.#host.isConnected) return;
    this.#terms = terms;
    this.#ranked = undefined;
    this.#looked = [];
    (this.#session ??= this.#open()).measurer.start(terms);
  }

  /** Call it before drawing, with all the rows while they are sorted by a measured figure, and otherwise with none. */
  rank(rows: Rows | undefined): void {
    if (rows === this.#ranked?.rows) return;
    const wasBusy = this.isBusy;
    // The longest go first, since they most likely lead, and so the top of the ranking settles early.
    this.#ranked = rows && { rows, queue: rows.toSorted((a, b) => b.steps - a.steps) };
    this.#session?.measurer.want(this.#ranked?.queue ?? this.#looked);
    if (wasBusy !== this.isBusy) this.#host.statusController.loaderChanged();
  }

  /** Call it after drawing, with the rows that are in view. */
  look(rows: Rows): void {
    if (rows.length === this.#looked.length && rows.every((row, index) => row === this.#looked[index])) return;
    this.#looked = rows;
    if (this.#ranked) return;
    this.#session?.measurer.want(rows);
    if (this.#isWaitingFor(rows)) queueMicrotask(() => this.#host.requestUpdate());
  }

  /** Forgets all figures, and stops the gateway's work for them. */
  stop(): void {
    this.#session?.stop.abort();
    this.#session = this.#terms = this.#ranked = undefined;
    this.#looked = [];
  }

  hostDisconnected(): void {
    this.stop();
  }

  measuredOf(row: ListedConversation): Measured | undefined {
    return this.#session?.measurer.answerFor(row)?.measured;
  }

  columns(): Column<ListedConversation>[] {
    if (!this.#session) return [];
    return spendColumns(this.#host.locale, this.#session.measurer, !this.#terms!.prices.isOff);
  }

  /** How far measuring has come, or why it stopped. */
  renderProgress(): unknown {
    const measurer = this.#session?.measurer;
    if (!measurer) return nothing;
    const { locale } = this.#host;
    const { msg } = locale;
    const wanted = this.#ranked?.rows ?? this.#looked;
    const answers = wanted.flatMap((row) => measurer.answerFor(row) ?? []);
    const failures = answers.flatMap(({ failure }) => failure ?? []);
    const [done, all] = [answers.length - failures.length, wanted.length].map((count) => locale.number(count));
    const progress = this.#ranked
      ? msg(str`Partial ranking: ${done} of ${all} conversations measured.`)
      : msg(str`${done} of ${all} conversations in view measured.`);
    if (!measurer.failure && answers.length < wanted.length) {
      return html`<p class="notes measuring" part="progress">
        <progress aria-label=${progress} max=${wanted.length} value=${answers.length}></progress
        ><span>${progress}</span>
      </p>`;
    }
    const failure = measurer.failure ?? failures.at(0);
    if (!failure) return nothing;
    return html`<p class="notes danger" part="progress">
      <span role="status">${progress} <span class="reason">${failure.describe(locale)}</span></span>
      ${infoButton(locale, failure.describe(locale))}
      <button @click=${this.#retry}>${msg('Retry')}</button>
    </p>`;
  }

  /** What the figures of these rows cover and rest on. */
  renderBasis(rows: Rows, isUnderMetrics: boolean): unknown {
    if (!this.#terms) return nothing;
    const { locale } = this.#host;
    const { prices, range } = this.#terms;
    const measured = rows.flatMap((row) => this.measuredOf(row) ?? []);
    const modelsOf = (key: 'pricedModels' | 'unpricedModels') => [...new Set(measured.flatMap((each) => each[key]))];
    const [priced, unpriced] = [modelsOf('pricedModels'), modelsOf('unpricedModels')];
    const basis = priced.length > 0 && prices.basisOf(priced, [range.fromMs, range.toMs]);
    const sentences = [
      locale.msg('Cost, tokens and failures count only the range.'),
      isUnderMetrics && locale.msg('The totals above can differ: they lack unfinished calls, and use reported cost.'),
      basis && describeBasis(locale, basis),
      measured.some((each) => each.isLowerBound || (each.costUsd && each.unpricedModels.length > 0)) &&
        locale.msg('≥ means at least.'),
      describeUnpriced(locale, unpriced),
    ];
    return html`<span class="basis" title=${basis ? describeEstimate(locale, basis) : nothing}
      >${sentences.filter(Boolean).join(' ')}</span
    >`;
  }

  #isWaitingFor(rows: Rows): boolean {
    const measurer = this.#session?.measurer;
    return !!measurer && !measurer.failure && rows.some((row) => !measurer.isSettled(row));
  }

  #open() {
    const stop = new AbortController();
    const progress = new Progress(queueLightWork);
    progress.listen(() => this.#host.statusController.loaderChanged(), stop.signal);
    const measurer = new Measurer(this.#host.client, stop.signal, () => {
      if (this.#isWaitingFor(this.#ranked?.rows ?? this.#looked)) progress.report();
      else void progress.reportNow();
    });
    return { measurer, stop };
  }

  readonly #retry = () => {
    const { measurer } = this.#session!;
    measurer.forgetFailures();
    measurer.want(this.#ranked?.queue ?? this.#looked);
    this.#host.statusController.loaderChanged();
  };
}
