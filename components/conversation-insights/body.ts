// What the element needs only once it has a conversation.
import { html, type LitElement } from 'lit';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { cacheShare, tokenTotals } from '../../src/conversation/insights/tokens.js';
import { toolUse } from '../../src/conversation/insights/tools.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { contentStyles } from '../shared/conversation/content/styles.js';
import { freshFor } from '../shared/ui/fresh-for.js';
import { csvButton } from '../shared/ui/download.js';
import type { PlotContext } from '../shared/plot/plot.js';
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
import type { InsightsContext } from './view.js';

export const styles = [tableStyles, plotStyles, contentStyles, insightsStyles];
export const sums = [tokenTotals, cacheMisses, missesByKind, toolUse];

const VIEWS_WITHOUT_USAGE = ['tools', 'loops'] as const;

/** The element's own part of `data`. All is null without a whole conversation. */
export function findings(whole: Conversation | undefined) {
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

/** The totals, the findings, and the view that the host's `view` names. */
export class InsightsBody {
  readonly #views;

  constructor(
    readonly host: LitElement & { view?: string | null },
    context: PlotContext,
  ) {
    this.#views = {
      tokens: new RankingView(host),
      context: new ContextView(host, context),
      misses: new MissesView(host),
      tools: new ToolsView(host),
      loops: new LoopsView(host),
    };
  }

  get drawn(): Promise<unknown> | undefined {
    return this.#views.context.plot.drawn;
  }

  renderActions(scene: InsightsContext): unknown {
    const { summary, id } = scene.conversation;
    return csvButton(scene.locale, () => {
      const view = this.#currentView(scene);
      return { name: `${view} ${summary?.title || id}`, rows: this.#views[view].csv(scene) };
    });
  }

  render(scene: InsightsContext): unknown {
    const { locale } = scene;
    const current = this.#currentView(scene);
    const openFinding = (view: ViewName, step: number) => {
      this.host.view = view;
      this.#views.misses.kind = undefined;
      scene.select(step);
      this.host.requestUpdate();
      void this.host.updateComplete.then(() => this.#scrollToView());
    };
    return html`<div class="insights">
      ${renderTotals(scene)} ${renderFindings(scene, openFinding)}
      <div class="views" part="views" role="group" aria-label=${locale.msg('View')}>
        ${this.#offeredViews(scene).map((view) => this.#renderViewButton(scene, view, view === current))}
      </div>
      ${freshFor(current, html`<div class="view">${this.#views[current].render(scene)}</div>`)}
    </div>`;
  }

  /** In a short widget, the totals and findings leave too little room for a finding's facts. */
  #scrollToView(): void {
    const scroller = this.host.renderRoot.querySelector('.insights');
    scroller?.scrollTo({ top: scroller.scrollHeight });
  }

  #renderViewButton({ conversation, locale }: InsightsContext, view: ViewName, isCurrent: boolean) {
    const [label, count] = {
      tokens: [locale.msg('Tokens'), 0] as const,
      context: [locale.msg('Context'), 0] as const,
      misses: [locale.msg('Cache misses'), cacheMisses(conversation).length] as const,
      tools: [locale.msg('Tools'), 0] as const,
      loops: [locale.msg('Loops'), toolUse(conversation).loops.length] as const,
    }[view];
    return html`<button data-view=${view} aria-pressed=${isCurrent} @click=${() => (this.host.view = view)}>
      ${label} ${count > 0 ? html`<span class="count">${locale.number(count)}</span>` : ''}
    </button>`;
  }

  #offeredViews({ conversation }: InsightsContext): readonly ViewName[] {
    return tokenTotals(conversation).total.reportedCalls > 0 ? VIEWS : VIEWS_WITHOUT_USAGE;
  }

  #currentView(scene: InsightsContext): ViewName {
    const wanted = parseKeyword('view', this.host.view, VIEWS);
    const offered = this.#offeredViews(scene);
    return offered.includes(wanted) ? wanted : offered[0];
  }
}
