import { adoptStyles, html, nothing, type CSSResult, type LitElement, type PropertyValues } from 'lit';
import type { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
import type { Conversation } from '../../../src/conversation/model/conversation.js';
import type { Summary } from '../../../src/conversation/model/document-types.js';
import { openFromOap, openSaved, type DocumentDemand } from '../../../src/conversation/loading/documents.js';
import type { Matches, Only } from '../../../src/conversation/search/search.js';
import { Deferred } from '../../../src/async/deferred.js';
import { formatBytes, formatDuration } from '../../../src/text/format.js';
import type { InputName } from '../../../src/inputs/names.js';
import { parseKeyword, parseSrc } from '../../../src/inputs/parse.js';
import { ViewNode } from '../../../src/inputs/selection.js';
import { str } from '../../../src/text/locale.js';
import type { SeveralSenders } from '../../../src/oap/conversation-routes.js';
import { TimeSlice, queueHeavyWork } from '../../../src/async/scheduler.js';
import { renderMessage, renderWaiting } from '../ui/messages.js';
import { PickingWidget } from '../base/picking-widget.js';
import type { Run } from '../base/load-controller.js';

export type { ConversationDocument };

export interface ConversationData {
  summary: Summary | null;
  /** The number of steps read so far. */
  steps: number;
  /** How many steps match `search` and `only`; null with neither set, or until the search ends. */
  matches: number | null;
}

interface ViewBody {
  styles: CSSResult[];
  /** The `derived` values that drawing a whole conversation needs. They are worked out first, in time slices. */
  sums?: ((conversation: Conversation) => unknown)[];
}

const ONLY = ['', 'failures', 'messages', 'tools'] as const;
const SHOW_WAIT_AFTER_MS = 2000;
const READER = new Deferred(() => import('../../../src/conversation/loading/conversation-document.js'));
const connectedViews = new Set<ConversationWidget<unknown>>();

/**
 * A view of one conversation. The result is a `ConversationDocument`: it grows while the status is `streaming`,
 * with about ten updates a second, and a refresh that finds changes replaces it with another, already whole.
 * Step indexes differ between documents, so keep ids or times across that.
 * @fires oap-select - The reader picked something. `detail` has the inputs that would change; cancel to prevent it.
 */
export abstract class ConversationWidget<Data = ConversationData> extends PickingWidget<ConversationDocument, Data> {
  protected static override readonly inputRole = 'view';
  protected static override readonly inputNodeClass = ViewNode;
  protected readonly reads: readonly InputName[] = [
    'service',
    'conversation',
    'src',
    'conversationInstance',
    'coldStage',
  ];

  /**
   * The view's `body.ts`: its styles and all that draws a conversation. `all.js` fetches it with the first
   * conversation. It has loaded whenever there is a result. All instances share one, since a result can be handed over.
   */
  protected readonly body?: Deferred<ViewBody>;

  #reading?: { sinceMs: number; conversation?: Conversation };
  #search?: { key: string; conversation: Conversation; matches: Matches; stop: AbortController };

  /** Downloads the conversation again, for all the widgets that show it. */
  override reload(): void {
    const shown = this.result;
    for (const view of connectedViews) if (view !== this && shown && view.result === shown) view.#reloadAlone();
    super.reload();
  }

  /** The index of the selected step, or -1: none is selected, it is not read yet, or (once `complete`) it is missing. */
  protected get selectedStep(): number {
    return this.step && this.result ? this.result.conversation.indexOf(this.step) : -1;
  }

  /** The validated `only`. */
  protected get filter(): Only | '' {
    return parseKeyword('only', this.only, ONLY);
  }

  /** The steps that match `search` and `only`; undefined with neither set. Its growth brings updates. */
  protected get found(): Matches | undefined {
    const shown = this.isConnected ? this.result : undefined;
    const query = shown && { search: this.search.trim(), only: this.filter };
    const key = JSON.stringify(query);
    if (this.#search?.key === key && this.#search?.conversation === shown?.conversation) return this.#search?.matches;
    this.#endSearch();
    if (!shown || !(query?.search || query?.only)) return undefined;
    const stop = new AbortController();
    const { matches, progress } = shown.search(query, stop.signal);
    progress.listen(() => this.requestUpdate(), stop.signal);
    this.#search = { key, conversation: shown.conversation, matches, stop };
    return matches;
  }

  /** Selects a step for the reader; -1 clears the selection. */
  protected selectStep(step: number): void {
    this.pick({ step: step < 0 ? '' : (this.result?.conversation.idOf(step) ?? '') });
  }

  protected conversationData({ conversation }: ConversationDocument): ConversationData {
    const matches = this.found;
    return {
      summary: conversation.summary,
      steps: conversation.stepCount,
      matches: matches?.done ? matches.count : null,
    };
  }

  protected toData(shown: ConversationDocument): Data {
    return this.conversationData(shown) as Data;
  }

  protected override ownInputs(): unknown[] {
    return [this.conversationInstance || this.instance];
  }

  protected override checkInputs(): void {
    parseKeyword('only', this.only, ONLY);
  }

  protected async load(run: Run<ConversationDocument>): Promise<ConversationDocument | undefined> {
    if (!this.conversation && !this.src.trim()) return undefined;
    const { previous, signal, showPartial } = run;
    const isQuiet = run.reason === 'refresh' && !!previous?.conversation.complete;
    const reading = isQuiet ? undefined : this.#startReading(signal);
    try {
      const reader = READER.load();
      const opening = this.#open({ ...run, reader }, isQuiet ? previous : undefined);
      const [opened] = await Promise.all([opening, reader, this.#loadBody()]);
      const { conversation } = opened;
      const wasWhole = conversation.complete;
      // What is on screen stays until the new download has more to show. The listener outlives it, so holds only a count.
      const stepsToPass = previous?.conversation.complete ? Infinity : (previous?.conversation.stepCount ?? 0);
      const showProgress = () => {
        if (conversation.stepCount > stepsToPass && !conversation.complete) showPartial(opened);
        else if (reading && !conversation.complete) this.requestUpdate();
      };
      if (reading) reading.conversation = conversation;
      opened.progress.listen(showProgress, signal);
      showProgress();
      await opened.done.finally(showProgress);
      // The end brings every view its largest update, and together they would stall the page.
      if (!wasWhole) await queueHeavyWork();
      await this.#sumUp(conversation, signal);
      return opened;
    } finally {
      reading?.end();
    }
  }

  protected override isEmpty({ conversation }: ConversationDocument): boolean {
    return conversation.complete && conversation.stepCount === 0;
  }

  protected override renderIdle(): unknown {
    return renderMessage(this.locale.msg('No conversation is selected.'));
  }

  protected override renderEmpty(): unknown {
    const problems = this.result?.conversation.summary?.problems.slice(0, 5) ?? [];
    return renderMessage(
      this.locale.msg('This conversation has no steps.'),
      problems.map((problem) => html`<p dir="auto">${problem}</p>`),
    );
  }

  protected override renderLoading(): unknown {
    return renderWaiting(this.#describeReading());
  }

  protected override renderProgress(): unknown {
    if (!this.#reading) return nothing;
    return html`<span class="progress muted"
      ><span class="spinner"></span><span class="ellipsis">${this.#describeReading()}</span></span
    >`;
  }

  protected override renderRecovery(): unknown {
    if (this.failure?.code !== 'ambiguous-sender') return super.renderRecovery();
    return (this.failure as SeveralSenders).senders.map(
      (sender) => html`<button @click=${() => this.pick({ conversationInstance: sender })}>${sender}</button>`,
    );
  }

  override connectedCallback(): void {
    super.connectedCallback();
    connectedViews.add(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    connectedViews.delete(this);
    this.#endSearch();
  }

  protected override update(changed: PropertyValues): void {
    // Reading it starts or ends the search, also in a view that draws no hits.
    void this.found;
    super.update(changed);
  }

  #reloadAlone(): void {
    super.reload();
  }

  async #loadBody(): Promise<void> {
    const { styles = [] } = (await this.body?.load()) ?? {};
    const { elementStyles } = this.constructor as typeof LitElement;
    elementStyles.push(...styles.filter((style) => !elementStyles.includes(style)));
    if (this.shadowRoot!.adoptedStyleSheets.length >= elementStyles.length) return;
    if (this.ownerDocument === document) adoptStyles(this.shadowRoot!, elementStyles);
    else this.adoptedCallback();
  }

  async #sumUp(conversation: Conversation, signal: AbortSignal): Promise<void> {
    const slice = new TimeSlice(signal);
    for (const sum of this.body?.module.sums ?? []) {
      sum(conversation);
      if (slice.over) await slice.next();
    }
  }

  async #open(ask: DocumentDemand, held?: ConversationDocument): Promise<ConversationDocument> {
    if (this.src.trim()) return openSaved(parseSrc(this.src), ask);
    const { service, conversation, coldStage } = this;
    const instance = this.conversationInstance || this.instance;
    return openFromOap(this.client, { service, instance, conversation, coldStage }, ask, held);
  }

  /** OAP can be silent for a minute while it builds a document, so the wait is counted on screen. */
  #startReading(signal: AbortSignal): { conversation?: Conversation; end(): void } {
    const ticker = setInterval(() => this.requestUpdate(), 1000);
    const end = () => {
      clearInterval(ticker);
      if (this.#reading === reading) this.#reading = undefined;
    };
    const reading = { sinceMs: performance.now(), end };
    signal.addEventListener('abort', end);
    return (this.#reading = reading);
  }

  #describeReading(): string {
    const { locale } = this;
    const { conversation, sinceMs = performance.now() } = this.#reading ?? {};
    if (conversation?.bytesRead) {
      const [size, read] = [formatBytes(locale, conversation.bytesRead), locale.number(conversation.stepCount)];
      const total = conversation.summary && locale.number(conversation.summary.steps);
      return total ? locale.msg(str`Read ${size}, step ${read} of ${total}`) : locale.msg(str`Read ${size}`);
    }
    const waitedMs = performance.now() - sinceMs;
    if (waitedMs < SHOW_WAIT_AFTER_MS) return locale.msg('Loading…');
    const waited = formatDuration(locale, Math.floor(waitedMs / 1000) * 1000);
    return locale.msg(str`Waiting for ${waited}. A large conversation can take a minute to start.`);
  }

  #endSearch(): void {
    this.#search?.stop.abort();
    this.#search = undefined;
  }
}
