import { type CSSResultGroup, html } from 'lit';
import { property } from 'lit/decorators.js';
import type { Usage } from '../../src/conversation/document-types.js';
import { type CacheMiss, cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { cacheShare, tokenTotals } from '../../src/conversation/insights/tokens.js';
import { toolUse } from '../../src/conversation/insights/tools.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { TimeSlice } from '../../src/time-slice.js';
import { contentStyles } from '../shared/content/styles.js';
import { type ConversationData, type ConversationDocument, ConversationWidget } from '../shared/conversation-widget.js';
import { freshFor } from '../shared/fresh-for.js';
import { csvButton } from '../shared/download.js';
import { renderMessage } from '../shared/messages.js';
import { plotStyles } from '../shared/plot/styles.js';
import { widgetStyles } from '../shared/styles.js';
import { tableStyles } from '../shared/table/table.js';
import type { Run } from '../shared/widget.js';
import { ContextView } from './context-view.js';
import { missesByKind, MissesView } from './misses-view.js';
import { renderFindings, renderTotals } from './overview.js';
import { RankingView } from './ranking-view.js';
import { insightsStyles } from './styles.js';
import { LoopsView, ToolsView } from './tool-views.js';
import type { Scene } from './view.js';

const VIEWS = ['tokens', 'context', 'misses', 'tools', 'loops'] as const;
const VIEWS_WITHOUT_USAGE = ['tools', 'loops'] as const;
type ViewName = (typeof VIEWS)[number];

/** Steps are given by id. All but `summary`, `steps` and `matches` is null until the whole conversation is read. */
export interface Insights extends ConversationData {
  /** `in` is uncached input. Also null if no call reported usage. */
  usage: Usage | null;
  /** In percent. */
  cacheShare: number | null;
  modelCalls: number | null;
  callsWithoutUsage: number | null;
  failedTools: number | null;
  cacheMisses: { step: string; kind: CacheMiss['kind'] }[] | null;
  loops: { step: string; calls: number; failures: number }[] | null;
}

/**
 * Where a conversation's tokens and time went, with its cache misses and possible loops.
 * @tag conversation-insights
 * @csspart totals - The token totals.
 * @csspart finding - The button for the largest cache rewrite, and that for the longest loop.
 * @csspart views - The buttons that switch between views.
 * @csspart table - The table of the current view.
 * @csspart plot - The chart of the context's size.
 */
export class ConversationInsights extends ConversationWidget<Insights> {
  static override styles: CSSResultGroup = [widgetStyles, tableStyles, plotStyles, contentStyles, insightsStyles];

  /** `tokens` (default), `context`, `misses`, `tools` or `loops`. */
  @property() view?: string | null;

  readonly #summed = new WeakSet<ConversationDocument>();
  readonly #views = {
    tokens: new RankingView(this),
    context: new ContextView(this, {
      isOnScreen: () => this.isOnScreen,
      locale: () => this.locale,
      crash: (error) => this.crash(error),
    }),
    misses: new MissesView(this),
    tools: new ToolsView(this),
    loops: new LoopsView(this),
  };

  /** On a large conversation each sum takes a frame or so, so they are worked out in separate tasks. */
  protected override async load(run: Run<ConversationDocument>): Promise<ConversationDocument | undefined> {
    const shown = await super.load(run);
    if (!shown || this.#summed.has(shown)) return shown;
    const slice = new TimeSlice(run.signal);
    for (const sum of [tokenTotals, cacheMisses, missesByKind, toolUse]) {
      sum(shown.conversation);
      if (slice.over) await slice.next();
    }
    this.#summed.add(shown);
    return shown;
  }

  protected override checkInputs(): void {
    super.checkInputs();
    parseKeyword('view', this.view, VIEWS);
  }

  protected override toData(shown: ConversationDocument): Insights {
    const { conversation } = shown;
    const whole = this.#summed.has(shown) ? conversation : undefined;
    const total = whole && tokenTotals(whole).total;
    const tools = whole && toolUse(whole);
    return {
      ...this.conversationData(shown),
      usage: total?.reportedCalls
        ? { in: total.in, out: total.out, cache_read: total.cache_read, cache_write: total.cache_write }
        : null,
      cacheShare: total ? cacheShare(total) : null,
      modelCalls: total ? total.reportedCalls + total.unreportedCalls : null,
      callsWithoutUsage: total?.unreportedCalls ?? null,
      failedTools: tools?.failures ?? null,
      cacheMisses: whole ? cacheMisses(whole).map(({ step, kind }) => ({ step: whole.idOf(step), kind })) : null,
      loops: tools?.loops.map((loop) => ({ ...loop, step: conversation.idOf(loop.step) })) ?? null,
    };
  }

  protected defaultHeading(): string {
    return this.locale.msg('Insights');
  }

  protected override drawn(): Promise<unknown> | undefined {
    return this.#views.context.plot.drawn;
  }

  protected override renderSubheading({ conversation }: ConversationDocument): unknown {
    return html`<bdi>${conversation.summary?.title}</bdi>`;
  }

  protected override renderActions(shown: ConversationDocument): unknown {
    const { stepCount, summary, id } = shown.conversation;
    if (!this.#summed.has(shown) || stepCount === 0) return undefined;
    return csvButton(this.locale, () => {
      const view = this.#currentView(shown);
      return { name: `${view} ${summary?.title || id}`, rows: this.#views[view].csv(this.#scene(shown)) };
    });
  }

  protected renderContent(shown: ConversationDocument): unknown {
    const { locale } = this;
    if (!this.#summed.has(shown))
      return renderMessage(locale.msg('Totals appear once the whole conversation is read.'));
    const scene = this.#scene(shown);
    const current = this.#currentView(shown);
    const openFinding = (view: ViewName, step: number) => {
      this.view = view;
      this.#views.misses.kind = undefined;
      this.selectStep(step);
      this.requestUpdate();
    };
    return html`<div class="insights">
      ${renderTotals(scene)} ${renderFindings(scene, openFinding)}
      <div class="views" part="views" role="group" aria-label=${locale.msg('View')}>
        ${this.#offeredViews(shown).map((view) => this.#renderViewButton(shown, view, view === current))}
      </div>
      ${freshFor(current, html`<div class="view">${this.#views[current].render(scene)}</div>`)}
    </div>`;
  }

  #renderViewButton({ conversation }: ConversationDocument, view: ViewName, isCurrent: boolean) {
    const { locale } = this;
    const [label, count] = {
      tokens: [locale.msg('Tokens'), 0] as const,
      context: [locale.msg('Context'), 0] as const,
      misses: [locale.msg('Cache misses'), cacheMisses(conversation).length] as const,
      tools: [locale.msg('Tools'), 0] as const,
      loops: [locale.msg('Loops'), toolUse(conversation).loops.length] as const,
    }[view];
    return html`<button data-view=${view} aria-pressed=${isCurrent} @click=${() => (this.view = view)}>
      ${label} ${count > 0 ? html`<span class="count">${locale.number(count)}</span>` : ''}
    </button>`;
  }

  #offeredViews({ conversation }: ConversationDocument): readonly ViewName[] {
    return tokenTotals(conversation).total.reportedCalls > 0 ? VIEWS : VIEWS_WITHOUT_USAGE;
  }

  #currentView(shown: ConversationDocument): ViewName {
    const wanted = parseKeyword('view', this.view, VIEWS);
    const offered = this.#offeredViews(shown);
    return offered.includes(wanted) ? wanted : offered[0];
  }

  #scene(shown: ConversationDocument): Scene {
    const { locale, zone, selectedStep: selected } = this;
    return { locale, zone, shown, conversation: shown.conversation, selected, select: (step) => this.selectStep(step) };
  }
}
