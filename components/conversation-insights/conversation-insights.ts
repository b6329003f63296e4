import { css, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import type { CacheMiss } from '../../src/conversation/insights/cache-misses.js';
import type { Usage } from '../../src/conversation/model/document-types.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { ConversationWidget, type ConversationData } from '../shared/conversation/conversation-widget.js';
import { widgetStyles } from '../shared/ui/styles.js';
import { VIEWS } from './view-names.js';

/** Steps are given by id. All but `summary`, `steps` and `matches` is null until the whole conversation is read. */
export interface Insights extends ConversationData {
  /** `in` is uncached input. Also null if no call reported usage. */
  usage: Usage | null;
  /** Some calls reported no usage or may be missing, so `usage` is a lower bound. */
  isLowerBound: boolean | null;
  /** In percent, of the reported tokens. */
  cacheShare: number | null;
  modelCalls: number | null;
  callsWithoutUsage: number | null;
  failedTools: number | null;
  cacheMisses: { step: string; kind: CacheMiss['kind'] }[] | null;
  loops: { step: string; calls: number; failures: number }[] | null;
}

const VIEW_CODE = new Deferred(() => import('./view.js').then((module) => module.InsightsView));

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
  static override styles: CSSResultGroup = [
    widgetStyles,
    css`
      :host {
        --_height: 520px;
      }
    `,
  ];

  protected readonly viewCode = VIEW_CODE;

  /** `tokens` (default), `context`, `misses`, `tools` or `loops`. */
  @property() view?: string | null;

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
    return data && { ...data, ...VIEW_CODE.module.findings(isPrepared ? result?.conversation : undefined) };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-insights': ConversationInsights;
  }
}
