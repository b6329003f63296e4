import { html, nothing } from 'lit';
import { queueHeavyWork } from '../../src/async/scheduler.js';
import type { Excerpt } from '../../src/conversation/excerpt/excerpt.js';
import { type Scope } from '../../src/conversation/insights/scope.js';
import { LedgerReading } from '../../src/conversation/ledger/ledger-reading.js';
import type { ConversationDocument } from '../../src/conversation/loading/conversation-document.js';
import type { Prices } from '../../src/prices/prices.js';
import type { Widget } from '../shared/base/widget.js';
import { LedgerController } from '../shared/conversation/ledger-controller.js';
import { cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { toolResults } from '../../src/conversation/insights/results.js';
import { tokenTotals } from '../../src/conversation/insights/tokens.js';
import { toolUse } from '../../src/conversation/insights/tools.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { contentStyles } from '../shared/conversation/content/styles.js';
import type { ConversationView, ViewHost, ViewInputs } from '../shared/conversation/conversation-view.js';
import { freshFor } from '../shared/ui/fresh-for.js';
import { csvButton } from '../shared/ui/download.js';
import { renderMessage } from '../shared/ui/messages.js';
import { plotStyles } from '../shared/plot/styles.js';
import { tableStyles } from '../shared/table/table.js';
import { tabStyles } from '../shared/ui/tab-styles.js';
import { hasPrices, totalOf } from './bounds.js';
import { findings } from './findings.js';
import { renderLedgerState, renderNotes } from './notes.js';
import { ResultsView } from './results-view.js';
import { ContextView } from './context-view.js';
import { missesIn, MissesView } from './misses-view.js';
import { renderFindings, renderTotals } from './overview.js';
import { RankingView } from './ranking-view.js';
import { insightsStyles } from './styles.js';
import { LoopsView, ToolsView } from './tool-views.js';
import { VIEWS, type ViewName } from './view-names.js';
import { type Figures, type InsightsInputs, Memo } from './subview.js';

type InsightsHost = ViewHost<Widget & { view?: string | null; loadedPrices?: Prices }>;

/** The figures of fewer steps take only a few milliseconds. */
const MANY_STEPS = 5000;
const VIEWS_WITHOUT_USAGE = ['tools', 'loops', 'results'] as const;

/** The totals, the findings, and the subview that the `view` attribute names. */
export class InsightsView implements ConversationView {
  static readonly styles = [tableStyles, plotStyles, contentStyles, tabStyles, insightsStyles];
  static readonly precomputed = [cacheMisses, toolUse];

  static readonly findings = findings;

  readonly #host: InsightsHost;
  readonly #ledger: LedgerController;
  readonly #subviews;
  #scope = new Memo<Scope>();
  #addingUp?: Promise<void>;
  #hasAddedUp = false;

  constructor(host: InsightsHost) {
    const { element } = host;
    this.#host = host;
    this.#ledger = new LedgerController(element);
    element.statusController.loaders.push(this.#ledger);
    this.#subviews = {
      tokens: new RankingView(element),
      context: new ContextView(element, host),
      misses: new MissesView(element),
      tools: new ToolsView(element),
      loops: new LoopsView(element),
      results: new ResultsView(element),
    };
  }

  /** The scope is a new object whenever a figure may have changed, so it can key a cache. */
  figures(shown: ConversationDocument, excerpt: Excerpt | undefined): Figures {
    const { conversation } = shown;
    const prices = this.#host.element.loadedPrices;
    const causes = [conversation, conversation.revision, LedgerReading.of(shown).state.name, excerpt, prices];
    return { conversation, scope: this.#scope.get(causes, () => ({ excerpt, prices })) };
  }

  release(): void {
    this.#ledger.release();
    this.#scope = new Memo();
  }

  drawn(): Promise<unknown> | undefined {
    const { plot } = this.#subviews.context;
    return this.#addingUp && !this.#hasAddedUp ? this.#addingUp.then(() => plot.drawn) : plot.drawn;
  }

  renderSubheading({ conversation }: ViewInputs): unknown {
    return html`<bdi>${conversation.summary?.title}</bdi>`;
  }

  renderActions(inputs: ViewInputs): unknown {
    const { summary, id, stepCount } = inputs.conversation;
    if (!inputs.isPrepared || stepCount === 0) return nothing;
    return csvButton(inputs.locale, () => {
      const all = this.#inputs(inputs);
      const view = this.#currentView(all);
      const rows = this.#subviews[view].csv(all);
      return { name: `${view} ${summary?.title || id}`, rows };
    });
  }

  render(inputs: ViewInputs): unknown {
    const all = inputs.isPrepared ? this.#inputs(inputs) : undefined;
    if (all && all.conversation.stepCount > MANY_STEPS) this.#addingUp ??= this.#addUp(inputs);
    return all && (!this.#addingUp || this.#hasAddedUp)
      ? this.#renderInsights(all)
      : renderMessage(inputs.locale.msg('Totals appear once the whole conversation is read.'));
  }

  /** Works out the first figures in tasks of their own. Together with the first draw, they would stall the page. */
  async #addUp({ shown, excerpt }: ViewInputs): Promise<void> {
    for (const compute of [tokenTotals, toolResults]) {
      await queueHeavyWork();
      const { conversation, scope } = this.figures(shown, excerpt);
      compute(conversation, scope);
    }
    await queueHeavyWork();
    this.#hasAddedUp = true;
    this.#host.requestUpdate();
    await this.#host.element.updateComplete;
  }

  #inputs(inputs: ViewInputs): InsightsInputs {
    const { shown, excerpt } = inputs;
    const ledger = this.#ledger.follow(shown);
    return { ...inputs, ...this.figures(shown, excerpt), ledger, select: this.#host.selectStep };
  }

  #renderInsights(inputs: InsightsInputs): unknown {
    const { locale } = inputs;
    const current = this.#currentView(inputs);
    const openFinding = (view: ViewName, step: number) => {
      this.#host.element.view = view;
      this.#subviews.misses.kind = undefined;
      inputs.select(step);
      this.#host.element.requestUpdate();
      void this.#host.element.updateComplete.then(() => this.#scrollToView());
    };
    return html`<div class="insights">
      ${renderTotals(inputs)} ${renderLedgerState(inputs, () => this.#ledger.proceed())}
      ${renderFindings(inputs, openFinding)}
      <div class="tabs" part="views" role="group" aria-label=${locale.msg('View')}>
        ${this.#offeredViews(inputs).map((view) => this.#renderViewButton(inputs, view, view === current))}
      </div>
      ${freshFor(current, html`<div class="view">${this.#subviews[current].render(inputs)}</div>`)}
      ${renderNotes(inputs)}
    </div>`;
  }

  /** In a short widget the totals and findings fill the height, and the subview would open out of sight. */
  #scrollToView(): void {
    const scroller = this.#host.element.renderRoot.querySelector('.insights');
    scroller?.scrollTo({ top: scroller.scrollHeight });
  }

  #renderViewButton(inputs: InsightsInputs, view: ViewName, isCurrent: boolean) {
    const { conversation, scope, locale } = inputs;
    const [label, count] = {
      tokens: [hasPrices(inputs) ? locale.msg('Cost') : locale.msg('Tokens'), 0] as const,
      context: [locale.msg('Context'), 0] as const,
      misses: [locale.msg('Cache misses'), missesIn(inputs).length] as const,
      tools: [locale.msg('Tools'), 0] as const,
      loops: [locale.msg('Loops'), toolUse(conversation, scope.excerpt).loops.length] as const,
      results: [locale.msg('Results'), 0] as const,
    }[view];
    return html`<button data-view=${view} aria-pressed=${isCurrent} @click=${() => (this.#host.element.view = view)}>
      ${label} ${count > 0 ? html`<span class="count">${locale.number(count)}</span>` : ''}
    </button>`;
  }

  #offeredViews(inputs: InsightsInputs): readonly ViewName[] {
    return totalOf(inputs).reportedCalls > 0 ? VIEWS : VIEWS_WITHOUT_USAGE;
  }

  #currentView(inputs: InsightsInputs): ViewName {
    const wanted = parseKeyword('view', this.#host.element.view, VIEWS);
    const offered = this.#offeredViews(inputs);
    return offered.includes(wanted) ? wanted : offered[0];
  }
}
