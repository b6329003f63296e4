import { Deferred } from '../../../src/async/deferred.js';
import { queueHeavyWork, TimeSlice } from '../../../src/async/scheduler.js';
import type { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
import { openFromOap, openSaved, type DocumentDemand } from '../../../src/conversation/loading/documents.js';
import type { Conversation } from '../../../src/conversation/model/conversation.js';
import { parseSrc, showsSecrets } from '../../../src/inputs/parse.js';
import type { ConversationAddress } from '../../../src/oap/conversation-routes.js';
import { LoadController, type LoadOptions, type Run } from '../base/load-controller.js';
import type { Widget } from '../base/widget.js';
import { whenIdle } from '../host/idle.js';
import { ReadingProgress } from './reading-progress.js';

/** The URL of a saved file, or a conversation in the element's OAP. */
export type ConversationSource = { src: string } | ConversationAddress;

type Precompute = (conversation: Conversation) => unknown;

export interface ConversationOptions extends Partial<Pick<LoadOptions<unknown>, 'reads' | 'checkInputs' | 'drawn'>> {
  /** What to open, or undefined for nothing. A change opens the new source at the next update. */
  source(): ConversationSource | undefined;
  /**
   * Fetches the code that draws, beside the download. There is no result until it has arrived. Its `precomputed`
   * functions are called with the whole conversation, with pauses between them, before the status turns `ready`.
   */
  loadCode?(): Promise<{ precomputed?: readonly Precompute[] }>;
}

const READER_CODE = new Deferred(() => import('./reader-code.js'));
const connectedControllers = new Set<ConversationController>();

/**
 * Keeps one conversation open for an element, which may have any number of these. Controllers with the same source
 * share one download.
 *
 * `result` grows while the status is `streaming`. A refresh that finds changes replaces it with another document,
 * already whole. Step indexes differ between documents, so remember steps by id or time.
 */
export class ConversationController extends LoadController<ConversationDocument> {
  readonly #host: Widget;
  readonly #options: ConversationOptions;
  readonly #prepared = new WeakSet<ConversationDocument>();
  #progress?: ReadingProgress;

  constructor(host: Widget, options: ConversationOptions) {
    super(host, {
      reads: () => [],
      ...options,
      ownInputs: () => [options.source(), host.secrets],
      load: (run) => this.#load(run),
      isEmpty: ({ conversation }) => conversation.complete && conversation.stepCount === 0,
      drawsAtOnce: true,
    });
    this.#host = host;
    this.#options = options;
  }

  /** `result` has been read to its end, and the `precomputed` values are ready. */
  get isPrepared(): boolean {
    return this.result !== undefined && this.#prepared.has(this.result);
  }

  /** How far the download has come, in words. Undefined without one, and during a refresh behind a whole document. */
  get progressText(): string | undefined {
    return this.#progress?.describe(this.#host.locale);
  }

  /** Downloads the conversation again, for every element that shows it. */
  override reload(): void {
    const shown = this.result;
    for (const other of connectedControllers)
      if (other !== this && shown && other.result === shown) other.#reloadAlone();
    this.#reloadAlone();
  }

  override hostConnected(): void {
    super.hostConnected();
    connectedControllers.add(this);
  }

  override hostDisconnected(): void {
    super.hostDisconnected();
    connectedControllers.delete(this);
  }

  #reloadAlone(): void {
    super.reload();
  }

  async #load(run: Run<ConversationDocument>): Promise<ConversationDocument | undefined> {
    const source = this.#options.source();
    if (!source) {
      whenIdle(() => this.#fetchCode());
      return undefined;
    }
    const refreshed = run.reason === 'refresh' && run.previous?.conversation.complete ? run.previous : undefined;
    const progress = refreshed ? undefined : this.#startProgress(run.signal);
    try {
      const reader = READER_CODE.load();
      const opening = this.#open(source, { ...run, reader, showsSecrets: showsSecrets(this.#host.secrets) }, refreshed);
      const [opened, code] = await Promise.all([opening, this.#options.loadCode?.(), reader]);
      if (progress && !run.signal.aborted) {
        progress.conversation = opened.conversation;
        progress.delivery = opened.origin.delivery;
      }
      await this.#readToEnd(opened, run);
      await precompute(opened.conversation, code?.precomputed ?? [], run.signal);
      this.#prepared.add(opened);
      return opened;
    } finally {
      this.#endProgress(progress);
    }
  }

  /** Nothing is selected yet. With the code at hand, the first pick draws sooner. A failure shows only then. */
  #fetchCode(): void {
    if (this.#host.isConnected) void Promise.allSettled([READER_CODE.load(), this.#options.loadCode?.()]);
  }

  async #open(
    source: ConversationSource,
    demand: DocumentDemand,
    refreshed?: ConversationDocument,
  ): Promise<ConversationDocument> {
    return 'src' in source
      ? openSaved(parseSrc(source.src), demand)
      : openFromOap(this.#host.client, source, demand, refreshed);
  }

  /** Shows the document as it grows, from the moment that it has more steps than what is on screen. */
  async #readToEnd(opened: ConversationDocument, run: Run<ConversationDocument>): Promise<void> {
    const { conversation } = opened;
    const { signal, showPartial } = run;
    const wasWhole = conversation.complete;
    // The listener lives until the next load. It keeps only this count, so that the previous document can be freed.
    const stepsOnScreen = run.previous?.conversation.complete ? Infinity : (run.previous?.conversation.stepCount ?? 0);
    const showProgress = () => {
      if (conversation.complete) return;
      if (conversation.stepCount > stepsOnScreen) showPartial(opened);
      else if (this.#progress) this.#host.requestUpdate();
    };
    opened.progress.listen(showProgress, signal);
    showProgress();
    await opened.done.finally(showProgress);
    // Every view of the document now has its largest update to draw, and together they would stall the page.
    if (!wasWhole) await queueHeavyWork();
  }

  #startProgress(signal: AbortSignal): ReadingProgress {
    const progress = (this.#progress = new ReadingProgress(this.#host));
    signal.addEventListener('abort', () => this.#endProgress(progress));
    return progress;
  }

  #endProgress(progress?: ReadingProgress): void {
    progress?.stop();
    if (this.#progress === progress) this.#progress = undefined;
  }
}

async function precompute(conversation: Conversation, all: readonly Precompute[], signal: AbortSignal): Promise<void> {
  const slice = new TimeSlice(signal);
  for (const compute of all) {
    compute(conversation);
    if (slice.over) await slice.next();
  }
}
