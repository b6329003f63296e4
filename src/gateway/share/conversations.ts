// What the gateway reads out of a document for links: an excerpt, or the list of its stored files.
import { LRUCache } from 'lru-cache';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { conversationFile } from '../../conversation/excerpt/document.js';
import { excerptOf } from '../../conversation/excerpt/excerpt.js';
import { Conversation } from '../../conversation/model/conversation.js';
import { TextOutlet } from '../../conversation/model/text-outlet.js';
import { readConversation } from '../../conversation/reader/read.js';
import { locateConversation, SeveralSenders, type ConversationAddress } from '../../oap/conversation-routes.js';
import { MINUTE_MS } from '../../time/zone.js';
import { hasErrorCode, WidgetError } from '../../widget-error.js';
import { Queue, type Job } from '../store/queue.js';
import type { OapStore } from '../store/store.js';
import { UpstreamFailure } from '../upstream/failures.js';
import { OapError } from '../upstream/request.js';
import { LinkFault } from './link-fault.js';
import type { Link } from './link.js';

/** Each holds a whole document in memory. */
const MAX_READ_AT_ONCE = 2;
const MAX_WAITING = 32;
const MAX_EXCERPT_BYTES = 32_000_000;
const MAX_FILE_LISTS = 200;
/** What a fault counts as, among the excerpts. */
const FAULT_BYTES = 1000;

type FileList = Pick<Conversation, 'files' | 'sessions'>;

const gone = () => new LinkFault('OAP does not have this link’s conversation. It may have expired.', 410);

export class LinkedConversations {
  readonly #queue = new Queue(MAX_READ_AT_ONCE, MAX_WAITING);
  readonly #excerpts = new LRUCache<string, Buffer | LinkFault, Link>({
    maxSize: MAX_EXCERPT_BYTES,
    sizeCalculation: (cut) => (cut instanceof LinkFault ? FAULT_BYTES : cut.length),
    ttl: MINUTE_MS,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) =>
      this.#cut(context).catch((error: unknown) => {
        if (error instanceof LinkFault) return error;
        throw error;
      }),
  });
  readonly #fileLists = new LRUCache<string, FileList, ConversationAddress>({
    max: MAX_FILE_LISTS,
    ttl: 10 * MINUTE_MS,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.#read(context, ({ files, sessions }) => ({ files, sessions })),
  });

  /** @param store One that masks. */
  constructor(readonly store: OapStore) {}

  /** The link, with its conversation's sender filled in. */
  async locate(link: Link, signal: AbortSignal): Promise<Link> {
    if (!link.conversation) return link;
    try {
      return { ...link, conversation: await locateConversation(this.store.client, link.conversation, { signal }) };
    } catch (error) {
      if (error instanceof SeveralSenders)
        throw new LinkFault('Several runtimes sent this conversation, so its link needs conversation-instance.');
      // The widgets' own messages would name other agents.
      if (hasErrorCode(error, 'unknown-conversation', 'unknown-agent', 'no-agents')) throw gone();
      throw error instanceof WidgetError ? new UpstreamFailure(error.message) : error;
    }
  }

  /** A link's excerpt as a saved file, gzipped. */
  async excerpt(link: Link): Promise<Buffer> {
    const cut = await this.#excerpts.forceFetch(JSON.stringify([link.conversation, link.excerpt]), { context: link });
    if (cut instanceof LinkFault) throw cut;
    return cut;
  }

  /**
   * The kinds of some stored files, or undefined unless all are this conversation's. OAP finds files by their session
   * alone, so it would also give those of the sender's other conversations.
   */
  async kindsOf(address: ConversationAddress, session: string, seqs: string[]): Promise<string[] | undefined> {
    // A live conversation may have gained files since its list was read.
    for (const forceRefresh of [false, true]) {
      const list = await this.#fileLists.forceFetch(JSON.stringify(address), { context: address, forceRefresh });
      const own = list.files.filter(({ file }) => list.sessions.includes(session) && file.startsWith(`${session}/`));
      const kinds = seqs.flatMap((seq) => own.find((file) => String(file.seq) === seq)?.kind ?? []);
      if (kinds.length === seqs.length) return kinds;
    }
    return undefined;
  }

  #cut({ conversation: address, excerpt: bounds }: Link): Promise<Buffer> {
    return this.#read(address!, async (conversation) => {
      const excerpt = excerptOf(conversation, bounds!)!;
      if (excerpt.problem) throw new LinkFault(excerpt.problem.message);
      return promisify(gzip)(await (await conversationFile(conversation, excerpt)).arrayBuffer());
    });
  }

  /** It runs to its end even if its reader leaves, since others may wait for the same result. */
  async #read<T>(address: ConversationAddress, use: (conversation: Conversation) => T | Promise<T>): Promise<T> {
    const finished = new AbortController();
    const job: Job = { signal: finished.signal, priority: 'reader' };
    await this.#queue.enter(job);
    try {
      // The store has masked it already.
      const conversation = new Conversation(new TextOutlet({ showsSecrets: true }));
      await readConversation(await this.store.openDocument(address, job), conversation);
      return await use(conversation);
    } catch (error) {
      if (error instanceof OapError && error.status === 404) throw gone();
      throw error instanceof OapError || error instanceof WidgetError ? new UpstreamFailure(error.message) : error;
    } finally {
      this.#queue.leave(job);
      finished.abort();
    }
  }
}
