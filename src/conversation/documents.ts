// Each conversation is downloaded, read and searched once, for all the widgets that show it.
import { afterPaint } from '../after-paint.js';
import type { OapClient } from '../oap/client.js';
import {
  downloadFiles,
  downloadView,
  listedRound,
  locate,
  type ConversationAddress,
} from '../oap/conversation-routes.js';
import { download } from '../oap/download.js';
import { pageFetch } from '../oap/http.js';
import { Progress } from '../progress.js';
import { SharedTasks, type Ask } from '../shared-tasks.js';
import { Conversation } from './conversation.js';
import { readConversation } from './read.js';
import { searchSteps, type Matches, type Query } from './search.js';

const FRAME_MS = 16;

export type FetchFiles = (session: string, seqs: number[], signal: AbortSignal) => Promise<ReadableStream<Uint8Array>>;

export interface Search {
  matches: Matches;
  progress: Progress;
  done: Promise<void>;
}

interface Origin {
  address?: ConversationAddress;
  fetchFiles?: FetchFiles;
  /** The round that the list named when this was downloaded. It can be ahead of the head, if a round is unreadable. */
  listedRound?: number;
}

/** The views' first two frames are their slowest, and come sooner when reading does not compete with them. */
const afterFirstSteps = () => afterPaint().then(afterPaint);

/** One download of one conversation. A refresh that finds changes makes a new one. */
export class ConversationDocument {
  readonly conversation = new Conversation();
  readonly progress = new Progress(FRAME_MS);
  readonly done: Promise<void>;
  readonly #searches = new SharedTasks<Search>();

  constructor(
    body: Promise<ReadableStream<Uint8Array>>,
    signal: AbortSignal,
    readonly origin: Origin = {},
  ) {
    const onProgress = reporter(this.progress, () => this.conversation.stepCount);
    this.done = body.then((stream) =>
      readConversation(stream, this.conversation, { signal, onProgress, afterFirstSteps }),
    );
  }

  /** Gets stored files from OAP. A saved document has none. */
  get fetchFiles(): FetchFiles | undefined {
    return this.origin.fetchFiles;
  }

  search(query: Query, signal: AbortSignal): Search {
    return this.#searches.join(JSON.stringify(query), { signal }, (signal) => {
      const progress = new Progress();
      let finish: () => void;
      const done = new Promise<void>((resolve) => (finish = resolve));
      const report = reporter(progress, () => matches.count);
      const onProgress = () => (matches.done ? (finish(), progress.report(true)) : report());
      const matches: Matches = searchSteps(this.conversation, query, { signal, onProgress });
      return { matches, progress, done };
    });
  }
}

/** Reports progress, without delay when `count` first leaves zero. */
function reporter(progress: Progress, count: () => number): () => void {
  let hadAny = false;
  return () => {
    progress.report(!hadAny && count() > 0);
    hadAny = count() > 0;
  };
}

const savedDocuments = new SharedTasks<ConversationDocument>();
const documentsByClient = new WeakMap<OapClient, SharedTasks<ConversationDocument>>();

/** A saved file. It is never fetched with a host's `fetch`, whose credentials are for OAP alone. */
export function openSaved(url: string, ask: Ask): ConversationDocument {
  return savedDocuments.join(
    url,
    ask,
    (signal) => new ConversationDocument(download({ fetch: pageFetch, url, signal }), signal),
  );
}

/** @param held A whole document of this conversation, which is kept unless OAP lists a newer round. */
export async function openFromOap(
  client: OapClient,
  wanted: ConversationAddress,
  ask: Ask,
  held?: ConversationDocument,
): Promise<ConversationDocument> {
  const address = held?.origin.address ?? (await locate(client, wanted, ask));
  const round = held && (await listedRound(client, address, ask));
  const documents = documentsByClient.get(client) ?? new SharedTasks<ConversationDocument>();
  documentsByClient.set(client, documents);

  const key = JSON.stringify(address);
  if (held && round !== undefined && (round === held.conversation.head?.round || round === held.origin.listedRound)) {
    // Joining again keeps it available to widgets that come later.
    const current = documents.join(key, { signal: ask.signal }, () => held);
    return current.conversation.complete ? current : held;
  }
  return documents.join(key, ask, (signal) => {
    const fetchFiles: FetchFiles = (session, seqs, signal) => downloadFiles(client, address, session, seqs, signal);
    return new ConversationDocument(downloadView(client, address, signal), signal, {
      address,
      fetchFiles,
      listedRound: round,
    });
  });
}
