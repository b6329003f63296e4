import { html, type PropertyValues } from 'lit';
import { Deferred } from '../../../src/async/deferred.js';
import { nextTask } from '../../../src/async/scheduler.js';
import type { Excerpt } from '../../../src/conversation/excerpt/excerpt.js';
import type { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
import { localFiles } from '../../../src/conversation/loading/local-files.js';
import type { Summary } from '../../../src/conversation/model/document-types.js';
import type { Only } from '../../../src/conversation/search/search.js';
import { parseKeyword } from '../../../src/inputs/parse.js';
import { ViewNode } from '../../../src/inputs/selection.js';
import type { SeveralSenders } from '../../../src/oap/conversation-routes.js';
import { WidgetError } from '../../../src/widget-error.js';
import { renderFrame, type FrameParts } from '../base/frame.js';
import { pick } from '../base/picks.js';
import { Widget } from '../base/widget.js';
import { addStyles } from '../ui/add-styles.js';
import { renderMessage, renderWaiting } from '../ui/messages.js';
import { ConversationController, type ConversationSource } from './conversation-controller.js';
import type { ConversationView, ConversationViewClass, ViewHost, ViewInputs } from './conversation-view.js';
import { ExcerptController } from './excerpt/excerpt-controller.js';
import { MaskCountController } from './mask-count-controller.js';
import { SearchController } from './search-controller.js';

export interface ConversationData {
  summary: Summary | null;
  /** The number of steps read so far. */
  steps: number;
  /** How many steps match `search` and `only`; null with neither set, or until the search ends. */
  matches: number | null;
}

const ONLY = ['', 'failures', 'messages', 'tools'] as const;
const MAX_PROBLEMS_SHOWN = 5;
const EXPORT_CODE = new Deferred(() => import('./excerpt/export-code.js'));

/**
 * An element that shows the one conversation named by the shared inputs, through a `ConversationView`.
 * @fires oap-select - The reader picked something. `detail` has the inputs that would change; cancel to prevent it.
 */
export abstract class ConversationWidget<
  Data extends ConversationData = ConversationData,
  View extends ConversationView = ConversationView,
> extends Widget<Data> {
  protected static override readonly inputRole = 'view';
  protected static override readonly inputNodeClass = ViewNode;

  /**
   * Fetches the view's class, which has arrived whenever there is a document. Use one `Deferred` for all instances:
   * a new element can start with the document of the one that it replaces.
   */
  protected abstract readonly viewCode: Deferred<ConversationViewClass<View, this>>;

  protected readonly opened: ConversationController = new ConversationController(this, {
    source: () => this.#source,
    reads: () => ['service', 'conversation', 'conversationInstance'],
    checkInputs: () => this.checkInputs(),
    loadCode: () => this.#loadViewCode(),
    drawn: () => this.currentView?.drawn?.(),
  });
  readonly #excerpting: ExcerptController = new ExcerptController(this, () => this.opened.result?.conversation);
  readonly #searching = new SearchController(this, this.opened, () => ({
    search: this.search.trim(),
    only: this.#filter,
    excerpt: this.excerpt,
  }));
  readonly #maskCount = new MaskCountController(this, this.opened);

  /** Made with the first document. */
  protected currentView?: View;
  #viewKey: unknown;

  /** When this changes, the view is replaced by a new one. Without it, the element keeps one view. */
  protected viewKey?(): unknown;

  /** Throws for an attribute that cannot be read. */
  protected checkInputs(): void {
    parseKeyword('only', this.only, ONLY);
  }

  /** The steps between `since` and `until`. Undefined for the whole conversation, and without one. */
  protected get excerpt(): Excerpt | undefined {
    return this.#excerpting.current;
  }

  protected readData(): Data | undefined {
    const conversation = this.opened.result?.conversation;
    if (!conversation) return undefined;
    const { summary, stepCount: steps } = conversation;
    const { matches } = this.#searching;
    return { summary, steps, matches: matches?.done ? matches.count : null } as Data;
  }

  /** What Copy as Markdown gives: the excerpt, or without one the whole conversation. It waits for the download. */
  async toMarkdown(): Promise<string> {
    const [{ conversationMarkdown }, inputs] = await Promise.all([EXPORT_CODE.load(), this.#whenWhole()]);
    return conversationMarkdown(inputs.conversation, inputs.excerpt, inputs);
  }

  /** What Save gives: an `asz.view` file of the same steps, which opens through `src`. */
  async toFile(): Promise<Blob> {
    const [{ conversationFile }, inputs] = await Promise.all([EXPORT_CODE.load(), this.#whenWhole()]);
    return conversationFile(inputs.conversation, inputs.excerpt);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.currentView?.release?.();
  }

  protected override update(changed: PropertyValues): void {
    const key = this.viewKey?.();
    if (this.opened.result && (!this.currentView || key !== this.#viewKey)) {
      this.currentView?.release?.();
      this.currentView = new this.viewCode.module(this.#viewHost());
      this.#viewKey = key;
    }
    super.update(changed);
  }

  protected override updated(): void {
    const { result, isEmpty } = this.opened;
    if (result && !isEmpty && this.excerpt?.stepCount !== 0) this.currentView?.updated?.(this.#viewInputs(result));
    else this.currentView?.release?.();
  }

  protected override render(): unknown {
    const { result, progressText } = this.opened;
    // A file on the reader's disk would only fail in the same way again.
    const noRetry = localFiles.has(this.src) ? '' : undefined;
    return renderFrame(this, {
      idle: renderMessage(this.locale.msg('No conversation is selected.')),
      loading: progressText && renderWaiting(progressText),
      recovery: this.#renderSenderChoice() ?? this.#excerpting.renderRecovery() ?? noRetry,
      ...(result && this.#excerpting.canShow && this.#renderDocument(this.currentView!, this.#viewInputs(result))),
    });
  }

  get #source(): ConversationSource | undefined {
    const { src, service, conversation, coldStage } = this;
    if (src.trim()) return { src };
    const instance = this.conversationInstance || this.instance;
    return conversation ? { service, instance, conversation, coldStage } : undefined;
  }

  get #filter(): Only | '' {
    return parseKeyword('only', this.only, ONLY);
  }

  async #loadViewCode(): Promise<ConversationViewClass<View, this>> {
    const isFetched = !this.viewCode.isLoaded;
    const viewClass = await this.viewCode.load();
    addStyles(this, viewClass.styles);
    // Running a view's script and drawing for the first time would together stall the page.
    if (isFetched) await nextTask();
    return viewClass;
  }

  #viewHost(): ViewHost<this> {
    const idOf = (step: number) => (step < 0 ? '' : (this.opened.result?.conversation.idOf(step) ?? ''));
    return {
      element: this,
      pick: (picked) => pick(this, picked),
      selectStep: (step) => pick(this, { step: idOf(step) }),
      requestUpdate: () => this.requestUpdate(),
      updateNow: () => this.performUpdate(),
      crash: (error) => this.crash(error),
      isOnScreen: () => this.surroundings.isOnScreen,
      locale: () => this.locale,
      connection: () => this.surroundings.connection,
    };
  }

  #viewInputs(shown: ConversationDocument): ViewInputs {
    const { locale, zone, step, search } = this;
    const { conversation } = shown;
    const { excerpt } = this;
    const selected = step ? conversation.indexOf(step) : -1;
    return {
      shown,
      conversation,
      isPrepared: this.opened.isPrepared,
      locale,
      zone,
      step,
      selectedStep: excerpt?.has(selected) === false ? -1 : selected,
      excerpt,
      search,
      filter: this.#filter,
      matches: this.#searching.matches,
      lacksSearchCode: this.#searching.lacksCode,
    };
  }

  #renderDocument(view: View, inputs: ViewInputs): FrameParts {
    const { isEmpty, progressText } = this.opened;
    let content: unknown;
    if (isEmpty) content = [view.renderAboveEmpty?.(inputs), renderNoSteps(inputs)];
    else content = this.#excerpting.renderEmpty(inputs) ?? view.render(inputs);
    return {
      content: [this.#excerpting.renderNotice(inputs), content],
      ...(view.renderSubheading && { subheading: view.renderSubheading(inputs) }),
      progress: progressText && renderProgress(progressText),
      actions: [this.#maskCount.render(inputs), view.renderActions?.(inputs)],
    };
  }

  /** Resolves once the conversation has been read to its end. Rejects if there is none, or its excerpt is unknown. */
  async #whenWhole(): Promise<ViewInputs> {
    while (this.isConnected && ['loading', 'streaming'].includes(this.status)) {
      await new Promise((resolve) => {
        const { connection: signal } = this.surroundings;
        this.addEventListener('oap-status', resolve, { once: true, signal });
        signal.addEventListener('abort', resolve, { once: true });
      });
    }
    const { result, failure } = this.opened;
    if (!result?.conversation.complete) {
      throw failure ?? new WidgetError('bad-input', ({ msg }) => msg('No conversation is selected.'));
    }
    const badExcerpt = this.#excerpting.failure;
    if (badExcerpt) throw badExcerpt;
    return this.#viewInputs(result);
  }

  /** When several runtimes sent a conversation with this id, the reader chooses one in place of retrying. */
  #renderSenderChoice(): unknown {
    const { failure } = this.opened;
    if (failure?.code !== 'ambiguous-sender') return undefined;
    return (failure as SeveralSenders).senders.map(
      (sender) => html`<button @click=${() => pick(this, { conversationInstance: sender })}>${sender}</button>`,
    );
  }
}

function renderProgress(text: string): unknown {
  return html`<span class="progress muted"><span class="spinner"></span><span class="ellipsis">${text}</span></span>`;
}

function renderNoSteps({ locale, conversation }: ViewInputs): unknown {
  const problems = conversation.summary?.problems.slice(0, MAX_PROBLEMS_SHOWN) ?? [];
  return renderMessage(
    locale.msg('This conversation has no steps.'),
    problems.map((problem) => html`<p dir="auto">${problem}</p>`),
  );
}
