import { css, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import type { CacheMiss } from '../../src/conversation/insights/cache-misses.js';
import type { Usage } from '../../src/conversation/model/document-types.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import type { Prices } from '../../src/prices/prices.js';
import { LoadController } from '../shared/base/load-controller.js';
import { ConversationWidget, type ConversationData } from '../shared/conversation/conversation-widget.js';
import { widgetStyles } from '../shared/ui/styles.js';
import type { InsightsView } from './view.js';
import { VIEWS } from './view-names.js';

/** The figures cover the excerpt. Steps are given by id. All but `summary`, `steps` and `matches` is null until the whole conversation is read. */
export interface Insights extends ConversationData {
  /** `in` is uncached input. Also null if no call reported usage. */
  usage: Usage | null;
  /** Estimated from tokens. Null if no call has a price. */
  costUsd: number | null;
  /** The models that `costUsd` leaves out. */
  unpriced: string[] | null;
  /** Some calls are unfinished, unpriced or may be missing, so `usage` or `costUsd` is a lower bound. */
  isLowerBound: boolean | null;
  /** In percent, of the reported tokens. */
  cacheShare: number | null;
  modelCalls: number | null;
  callsWithoutUsage: number | null;
  failedTools: number | null;
  cacheMisses: { step: string; kind: CacheMiss['kind'] }[] | null;
  loops: { step: string; calls: number; failures: number }[] | null;
  /** The 100 largest tool results of all streams, largest first. */
  largestResults: { step: string; bytes: number }[] | null;
}

const VIEW_CODE = new Deferred(() => import('./view.js').then((module) => module.InsightsView));
const PRICES_CODE = new Deferred(() => import('../../src/prices/load-prices.js'));

/**
 * Where a conversation's money, tokens and time went, with its cache misses and possible loops.
 * @tag conversation-insights
 * @csspart totals - The cost and the token totals.
 * @csspart notes - What the marks on the figures mean.
 * @csspart finding - The button for the largest cache rewrite, and that for the longest loop.
 * @csspart views - The buttons that switch between views.
 * @csspart table - The table of the current view.
 * @csspart plot - The chart of the context's size.
 */
export class ConversationInsights extends ConversationWidget<Insights, InsightsView> {
  static override styles: CSSResultGroup = [
    widgetStyles,
    css`
      :host {
        --_height: 520px;
      }
    `,
  ];

  protected readonly viewCode = VIEW_CODE;

  /** `tokens` (default), `context`, `misses`, `tools`, `loops` or `results`. */
  @property() view?: string | null;

  /** It is idle or empty whenever the conversation is, so that the status is the conversation's unless prices fail. */
  readonly #pricing = new LoadController<Prices>(this, {
    reads: () => ['prices'],
    ownInputs: () => [this.#namesConversation],
    load: async (run) =>
      this.#namesConversation ? (await PRICES_CODE.load()).loadPrices(this.prices, run) : undefined,
    isEmpty: () => this.opened.isEmpty,
    drawsAtOnce: true,
  });

  /** @internal */
  get loadedPrices(): Prices | undefined {
    return this.#pricing.result;
  }

  get #namesConversation(): boolean {
    return !!(this.src.trim() || this.conversation);
  }

  protected defaultHeading(): string {
    return this.locale.msg('Insights');
  }

  protected override checkInputs(): void {
    super.checkInputs();
    parseKeyword('view', this.view, VIEWS);
  }

  protected override readData(): Insights | undefined {
    const data = super.readData();
    const { isPrepared, result } = this.opened;
    const figures = isPrepared && result ? this.currentView?.figures(result, this.excerpt) : undefined;
    return data && { ...data, ...VIEW_CODE.module.findings(figures) };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-insights': ConversationInsights;
  }
}
