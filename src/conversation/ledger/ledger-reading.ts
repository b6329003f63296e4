// Gets the ledger of a conversation that is on screen, once for all its views.
import { Progress } from '../../async/progress.js';
import { queueHeavyWork } from '../../async/scheduler.js';
import { SharedTasks, type Task } from '../../async/shared-tasks.js';
import type { OapClient } from '../../oap/client.js';
import { toWidgetError, type WidgetError } from '../../widget-error.js';
import { fileSourceOf, totalBytes, UNASKED_BYTES } from '../files/file-loader.js';
import type { ConversationDocument } from '../loading/conversation-document.js';
import { askLedger } from './gateway-routes.js';
import { applyLedger, startLedger, type Ledger } from './ledger.js';
import { readCalls, unreadCalls, type UnreadCalls } from './read-calls.js';

export type LedgerState =
  /** `share` is from 0 to 1, and undefined while the gateway works. */
  | { name: 'reading'; share?: number }
  /** The files are large, so the reader has to ask for them. */
  | { name: 'offered'; bytes: number }
  | { name: 'failed'; failure: WidgetError }
  | { name: 'done' };

export interface LedgerDemand {
  /** Called only for a conversation from OAP: a saved file may have no endpoint. */
  client: () => OapClient;
  signal: AbortSignal;
}

const readings = new WeakMap<ConversationDocument, LedgerReading>();
/** By the conversation's address, which stays the same object when its document is refreshed. */
const latestLedgers = new WeakMap<object, Ledger>();

export class LedgerReading {
  state: LedgerState = { name: 'reading' };
  /** Reports each change of `state`. */
  readonly progress = new Progress(queueHeavyWork);
  readonly #shown: ConversationDocument;
  readonly #runs = new SharedTasks<Task>();
  #attempt = 0;
  #isConfirmed = false;

  /** @param shown A document that has been read to its end. */
  static of(shown: ConversationDocument): LedgerReading {
    if (!readings.has(shown)) readings.set(shown, new LedgerReading(shown));
    return readings.get(shown)!;
  }

  private constructor(shown: ConversationDocument) {
    this.#shown = shown;
    if (!shown.origin.address) this.state = { name: 'done' };
  }

  /** Reads on until `state` is no longer `reading`, or nobody wants it any more. It never rejects. */
  async settle(demand: LedgerDemand): Promise<void> {
    if (this.state.name !== 'reading' || demand.signal.aborted) return;
    const start = (signal: AbortSignal) => ({ done: this.#run({ ...demand, signal }) });
    await this.#runs.join(String(this.#attempt), demand, start).done.catch(() => {});
  }

  /** Takes up the offer, or tries again after a failure. */
  proceed(demand: LedgerDemand): Promise<void> {
    this.#isConfirmed ||= this.state.name === 'offered';
    this.#attempt++;
    this.state = { name: 'reading' };
    void this.progress.reportNow();
    return this.settle(demand);
  }

  async #run(demand: LedgerDemand): Promise<void> {
    try {
      this.state = await this.#read(demand);
    } catch (error) {
      demand.signal.throwIfAborted();
      this.state = { name: 'failed', failure: toWidgetError(error) };
    }
    void this.progress.reportNow();
  }

  async #read(demand: LedgerDemand): Promise<LedgerState> {
    const { conversation, origin } = this.#shown;
    const address = origin.address!;
    let ledger = startLedger(conversation, latestLedgers.get(address));
    // After a refresh, the calls that were known keep their prices while the new ones are read.
    applyLedger(conversation, ledger);
    let unread = unreadCalls(conversation, ledger);
    if (unread.size > 0 && demand.client().servesLedgers) {
      // Should the gateway fail at this, it may still pass the files on.
      const served = await askLedger(demand.client(), address, ledger.round, demand.signal).catch(() => undefined);
      demand.signal.throwIfAborted();
      if (served) {
        ledger = startLedger(conversation, served);
        unread = served.round < ledger.round ? unreadCalls(conversation, ledger) : (new Map() as UnreadCalls);
      }
    }
    latestLedgers.set(address, ledger);

    const bytes = totalBytes([...unread.keys()]);
    if (bytes >= UNASKED_BYTES && !this.#isConfirmed) return { name: 'offered', bytes };
    const onProgress = (readBytes: number) => {
      this.state = { name: 'reading', share: Math.min(1, readBytes / bytes) };
      this.progress.report();
    };
    await readCalls(conversation, unread, fileSourceOf(this.#shown), { signal: demand.signal, onProgress });
    applyLedger(conversation, ledger);
    return { name: 'done' };
  }
}
