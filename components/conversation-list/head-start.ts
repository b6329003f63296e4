import { Deferred } from '../../src/async/deferred.js';
import type { ListedConversation } from '../../src/conversation/list/listing.js';
import { showsSecrets } from '../../src/inputs/parse.js';
import type { Widget } from '../shared/base/widget.js';
import { showsConversations } from '../shared/conversation/shows-conversations.js';

/** A pointer that crosses the list stays on each row for less than this. */
const REST_MS = 200;
const QUEUE_CHECK_MS = 250;
/** A row that is replaced under the pointer never reports that the pointer left. */
const LONGEST_HOLD_MS = 30_000;

const READER_CODE = new Deferred(() => import('../shared/conversation/reader-code.js'));
const DOCUMENTS_CODE = new Deferred(() => import('../../src/conversation/loading/documents.js'));

/**
 * Starts to download the conversation that the pointer rests on, for the views to join on a click. Only behind the
 * gateway, which bounds OAP's builds; one at a time; and never by waiting in the gateway's queue.
 */
export class HeadStart {
  readonly #host: Widget;
  #stop?: () => void;

  constructor(host: Widget) {
    this.#host = host;
  }

  /** Undefined gives up the download, unless a view has joined it. */
  pointAt(row: ListedConversation | undefined): void {
    this.#stop?.();
    if (!row || !this.#host.client.servesLedgers || !this.#hasViews) return;
    const holding = new AbortController();
    const { connection } = this.#host.surroundings;
    const stop = (this.#stop = () => holding.abort());
    const timers = [
      setTimeout(() => void this.#open(row, holding).catch(stop), REST_MS),
      setTimeout(stop, LONGEST_HOLD_MS),
    ];
    holding.signal.addEventListener('abort', () => timers.forEach(clearTimeout));
    connection.addEventListener('abort', stop, { signal: holding.signal });
  }

  /** Something on the page would show the conversation. */
  get #hasViews(): boolean {
    return !!this.#host.inputs.scope()?.subtree().some(showsConversations);
  }

  async #open(row: ListedConversation, holding: AbortController): Promise<void> {
    const { client, service, coldStage, secrets } = this.#host;
    const { signal } = holding;
    const address = { service, instance: row.serviceInstanceName, conversation: row.conversation, coldStage };
    const { openFromOap } = await DOCUMENTS_CODE.load();
    const demand = { signal, reader: READER_CODE.load(), showsSecrets: showsSecrets(secrets) };
    const [{ origin, done }] = await Promise.all([openFromOap(client, address, demand), demand.reader]);
    const watch = setInterval(() => origin.delivery?.isQueued && holding.abort(), QUEUE_CHECK_MS);
    await done.finally(() => clearInterval(watch));
  }
}
