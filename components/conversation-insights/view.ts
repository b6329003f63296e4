import { html, nothing } from 'lit';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { cacheShare, tokenTotals } from '../../src/conversation/insights/tokens.js';
import { toolUse } from '../../src/conversation/insights/tools.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { contentStyles } from '../shared/conversation/content/styles.js';
import type { ConversationView, ViewHost, ViewInputs } from '../shared/conversation/conversation-view.js';
import { freshFor } from '../shared/ui/fresh-for.js';
import { csvButton } from '../shared/ui/download.js';
import { renderMessage } from '../shared/ui/messages.js';
import { plotStyles } from '../shared/plot/styles.js';
import { tableStyles } from '../shared/table/table.js';
import { totalIsLowerBound } from './bounds.js';
import { ContextView } from './context-view.js';
import { missesByKind, MissesView } from './misses-view.js';
import { renderFindings, renderTotals } from './overview.js';
import { RankingView } from './ranking-view.js';
import { insightsStyles } from './styles.js';
import { LoopsView, ToolsView } from './tool-views.js';
import { VIEWS, type ViewName } from './view-names.js';
import type { InsightsInputs } from './subview.js';

type InsightsHost = ViewHost<{ view?: string | null }>;

const VIEWS_WITHOUT_USAGE = ['tools', 'loops'] as const;

/** The totals, the findings, and the subview that the `view` attribute names. */
export class InsightsView implements ConversationView {
  static readonly styles = [tableStyles, plotStyles, contentStyles, insightsStyles];
  static readonly precomputed = [tokenTotals, cacheMisses, missesByKind, toolUse];

  /** What this element adds to `data`. Every value is null until the whole conversation is read. */
  static findings(whole: Conversation | undefined) {
    const total = whole && tokenTotals(whole).total;
    const tools = whole && toolUse(whole);
    return {
      usage: total?.reportedCalls
        ? { in: total.in, out: total.out, cache_read: total.cache_read, cache_write: total.cache_write }
        : null,
      isLowerBound: whole ? totalIsLowerBound(whole) : null,
      cacheShare: total ? cacheShare(total) : null,
      modelCalls: total ? total.reportedCalls + total.unreportedCalls : null,
      callsWithoutUsage: total?.unreportedCalls ?? null,
      failedTools: tools?.failures ?? null,
      cacheMisses: whole ? cacheMisses(whole).map(({ step, kind }) => ({ step: whole.idOf(step), kind })) : null,
      loops: whole ? toolUse(whole).loops.map((loop) => ({ ...loop, step: whole.idOf(loop.step) })) : null,
    };
  }

  readonly #host: InsightsHost;
  readonly #subviews;

  constructor(host: InsightsHost) {
    const { element } = host;
    this.#host = host;
    this.#subviews = {
      tokens: new RankingView(element),
      context: new ContextView(element, host),
      misses: new MissesView(element),
      tools: new ToolsView(element),
      loops: new LoopsView(element),
    };
  }

  drawn(): Promise<unknown> | undefined {
    return this.#subviews.context.plot.drawn;
  }

  renderSubheading({ conversation }: ViewInputs): unknown {
    return html`<bdi>${conversation.summary?.title}</bdi>`;
  }

  renderActions(inputs: ViewInputs): unknown {
    const { summary, id, stepCount } = inputs.conversation;
    if (!inputs.isPrepared || stepCount === 0) return nothing;
    return csvButton(inputs.locale, () => {
      const view = this.#currentView(inputs);
      const rows = this.#subviews[view].csv({ ...inputs, select: this.#host.selectStep });
      return { name: `${view} ${summary?.title || id}`, rows };
    });
  }

  render(inputs: ViewInputs): unknown {
    return inputs.isPrepared
      ? this.#renderInsights({ ...inputs, select: this.#host.selectStep })
      : renderMessage(inputs.locale.msg('Totals appear once the whole conversation is read.'));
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
      ${renderTotals(inputs)} ${renderFindings(inputs, openFinding)}
      <div class="views" part="views" role="group" aria-label=${locale.msg('View')}>
        ${this.#offeredViews(inputs).map((view) => this.#renderViewButton(inputs, view, view === current))}
      </div>
      ${freshFor(current, html`<div class="view">${this.#subviews[current].render(inputs)}</div>`)}
    </div>`;
  }

  /** In a short widget the totals and findings fill the height, and the subview would open out of sight. */
  #scrollToView(): void {
    const scroller = this.#host.element.renderRoot.querySelector('.insights');
    scroller?.scrollTo({ top: scroller.scrollHeight });
  }

  #renderViewButton({ conversation, locale }: InsightsInputs, view: ViewName, isCurrent: boolean) {
    const [label, count] = {
      tokens: [locale.msg('Tokens'), 0] as const,
      context: [locale.msg('Context'), 0] as const,
      misses: [locale.msg('Cache misses'), cacheMisses(conversation).length] as const,
      tools: [locale.msg('Tools'), 0] as const,
      loops: [locale.msg('Loops'), toolUse(conversation).loops.length] as const,
    }[view];
    return html`<button data-view=${view} aria-pressed=${isCurrent} @click=${() => (this.#host.element.view = view)}>
      ${label} ${count > 0 ? html`<span class="count">${locale.number(count)}</span>` : ''}
    </button>`;
  }

  #offeredViews({ conversation }: ViewInputs): readonly ViewName[] {
    return tokenTotals(conversation).total.reportedCalls > 0 ? VIEWS : VIEWS_WITHOUT_USAGE;
  }

  #currentView(inputs: ViewInputs): ViewName {
    const wanted = parseKeyword('view', this.#host.element.view, VIEWS);
    const offered = this.#offeredViews(inputs);
    return offered.includes(wanted) ? wanted : offered[0];
  }
}
