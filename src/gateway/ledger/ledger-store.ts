import { LRUCache } from 'lru-cache';
import { SharedTasks } from '../../async/shared-tasks.js';
import { startLedger, type Ledger } from '../../conversation/ledger/ledger.js';
import { readCalls, unreadCalls } from '../../conversation/ledger/read-calls.js';
import { Conversation } from '../../conversation/model/conversation.js';
import { readConversation } from '../../conversation/reader/read.js';
import type { ConversationAddress } from '../../oap/conversation-routes.js';
import { DAY_MS, MINUTE_MS } from '../../time/zone.js';
import { Queue, type Job } from '../store/queue.js';

type Body = Promise<ReadableStream<Uint8Array>>;

/** Where documents and stored files come from. */
export interface LedgerSource {
  /** Throws `Refused` for a conversation that may not be read. */
  check(address: ConversationAddress): void;
  openDocument(address: ConversationAddress, signal: AbortSignal): Body;
  openFiles(address: ConversationAddress, session: string, seqs: number[], signal: AbortSignal): Body;
}

/** Each holds a whole document in memory. */
const MAX_MEASURED_AT_ONCE = 3;
const MAX_WAITING = 256;
/** A call takes about 200 bytes. */
const MAX_KEPT_CALLS = 1_000_000;
/** What a ledger takes beside its calls, in calls. */
const LEDGER_OVERHEAD = 5;

interface Kept {
  ledger: Ledger;
  /** The newest round that it answers for. The ledger itself ends earlier if a round is unreadable. */
  round: number;
  /** When to look again at a ledger that may still change without a new round. */
  expiresMs: number;
}

const keyOf = ({ service, instance, conversation, coldStage }: ConversationAddress) =>
  JSON.stringify([service, instance, conversation, coldStage]);

/** Rounds and files can reach OAP late. What an idle conversation lacks has expired, and will not come. */
function mayStillChange(conversation: Conversation, ledger: Ledger, round: number): boolean {
  const isRecent = (conversation.summary?.to ?? 0) > Date.now() - DAY_MS;
  return (
    ledger.round < round || (isRecent && (ledger.mayLackCalls || ledger.calls.some(({ model }) => model === null)))
  );
}

/** Works out ledgers and keeps them by round. Only ledgers are kept: no document, file or text. */
export class LedgerStore {
  readonly #source: LedgerSource;
  readonly #queue = new Queue(MAX_MEASURED_AT_ONCE, MAX_WAITING);
  readonly #running = new SharedTasks<{ done: Promise<Ledger> }>();
  readonly #kept = new LRUCache<string, Kept>({
    maxSize: MAX_KEPT_CALLS,
    sizeCalculation: ({ ledger }) => ledger.calls.length + LEDGER_OVERHEAD,
  });

  constructor(source: LedgerSource) {
    this.#source = source;
  }

  /** The ledger of this round or a later one, if it has been worked out. */
  known(address: ConversationAddress, round: number): Ledger | undefined {
    this.#source.check(address);
    const kept = this.#kept.get(keyOf(address));
    return kept && kept.round >= round && kept.expiresMs > Date.now() ? kept.ledger : undefined;
  }

  /**
   * Callers who want the same ledger share the work, which stops when all their signals are aborted. The priority
   * counts only among ledgers.
   */
  async measure(address: ConversationAddress, round: number, { signal, priority }: Job): Promise<Ledger> {
    const start = (shared: AbortSignal) => ({
      done: this.#inTurn({ signal: shared, priority }, () => this.#workOut(address, round, shared)),
    });
    const known = this.known(address, round);
    if (known) return known;
    const finished = new AbortController();
    const demand = { signal: AbortSignal.any([signal, finished.signal]) };
    return this.#running.join(`${round} ${keyOf(address)}`, demand, start).done.finally(() => finished.abort());
  }

  async #inTurn(job: Job, work: () => Promise<Ledger>): Promise<Ledger> {
    await this.#queue.enter(job);
    return work().finally(() => this.#queue.leave(job));
  }

  async #workOut(address: ConversationAddress, round: number, signal: AbortSignal): Promise<Ledger> {
    const conversation = new Conversation();
    await readConversation(await this.#source.openDocument(address, signal), conversation, { signal });
    const ledger = startLedger(conversation, this.#kept.get(keyOf(address))?.ledger);
    const fetchFiles = (session: string, seqs: number[]) => this.#source.openFiles(address, session, seqs, signal);
    const source = { files: conversation.files, sessions: conversation.sessions, fetchFiles };
    await readCalls(conversation, unreadCalls(conversation, ledger), source, { signal });

    ledger.mayLackCalls ||= ledger.round < round;
    const expiresMs = mayStillChange(conversation, ledger, round) ? Date.now() + MINUTE_MS : Infinity;
    this.#kept.set(keyOf(address), { ledger, round: Math.max(round, ledger.round), expiresMs });
    return ledger;
  }
}
