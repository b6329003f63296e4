import { css, html, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import type { Usage } from '../../src/conversation/model/document-types.js';
import type { CacheMiss } from '../../src/conversation/insights/cache-misses.js';
import { Deferred } from '../../src/async/deferred.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import {
  type ConversationData,
  type ConversationDocument,
  ConversationWidget,
} from '../shared/conversation/conversation-widget.js';
import { renderMessage } from '../shared/ui/messages.js';
import { widgetStyles } from '../shared/ui/styles.js';
import type { Run } from '../shared/base/load-controller.js';
import type { InsightsBody } from './body.js';
import { VIEWS } from './view-names.js';
import type { InsightsContext } from './view.js';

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

const BODY = new Deferred(() => import('./body.js'));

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

  protected override readonly body = BODY;

  /** `tokens` (default), `context`, `misses`, `tools` or `loops`. */
  @property() view?: string | null;

  readonly #summed = new WeakSet<ConversationDocument>();
  #insights?: InsightsBody;

  protected override async load(run: Run<ConversationDocument>): Promise<ConversationDocument | undefined> {
    const shown = await super.load(run);
    if (shown) this.#summed.add(shown);
    return shown;
  }

  protected override checkInputs(): void {
    super.checkInputs();
    parseKeyword('view', this.view, VIEWS);
  }

  protected override toData(shown: ConversationDocument): Insights {
    const whole = this.#summed.has(shown) ? shown.conversation : undefined;
    return { ...this.conversationData(shown), ...this.body.module.findings(whole) };
  }

  protected defaultHeading(): string {
    return this.locale.msg('Insights');
  }

  protected override drawn(): Promise<unknown> | undefined {
    return this.#insights?.drawn;
  }

  protected override renderSubheading({ conversation }: ConversationDocument): unknown {
    return html`<bdi>${conversation.summary?.title}</bdi>`;
  }

  protected override renderActions(shown: ConversationDocument): unknown {
    if (!this.#summed.has(shown) || shown.conversation.stepCount === 0) return undefined;
    return this.#body.renderActions(this.#scene(shown));
  }

  protected renderContent(shown: ConversationDocument): unknown {
    return this.#summed.has(shown)
      ? this.#body.render(this.#scene(shown))
      : renderMessage(this.locale.msg('Totals appear once the whole conversation is read.'));
  }

  get #body(): InsightsBody {
    return (this.#insights ??= new this.body.module.InsightsBody(this, {
      isOnScreen: () => this.isOnScreen,
      locale: () => this.locale,
      crash: (error) => this.crash(error),
    }));
  }

  #scene(shown: ConversationDocument): InsightsContext {
    const { locale, zone, selectedStep: selected } = this;
    return { locale, zone, shown, conversation: shown.conversation, selected, select: (step) => this.selectStep(step) };
  }
}
