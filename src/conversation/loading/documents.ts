// Each conversation is downloaded and read once, for all the widgets that show it.
import type { OapClient } from '../../oap/client.js';
import {
  downloadFiles,
  downloadView,
  listedRound,
  locate,
  type ConversationAddress,
} from '../../oap/conversation-routes.js';
import { download } from '../../oap/download.js';
import { pageFetch } from '../../oap/http.js';
import { SharedTasks, type Demand, type Task } from '../../async/shared-tasks.js';
import type { ConversationDocument, FetchFiles, Origin } from './conversation-document.js';

export interface DocumentAsk extends Demand {
  /** The code that reads a document. The download does not wait for it to arrive. */
  reader: Promise<{ ConversationDocument: typeof ConversationDocument }>;
}

interface Opening extends Task {
  opened: Promise<ConversationDocument>;
}

const savedDocuments = new SharedTasks<Opening>();
const documentsByClient = new WeakMap<OapClient, SharedTasks<Opening>>();

const toOpening = (opened: Promise<ConversationDocument>): Opening => ({
  opened,
  done: opened.then(({ done }) => done),
});

function read(
  body: Promise<ReadableStream<Uint8Array>>,
  reader: DocumentAsk['reader'],
  signal: AbortSignal,
  origin?: Origin,
) {
  // A failed download is reported by the document, and one that has no reader is ended.
  body.then((stream) => reader.catch(() => stream.cancel())).catch(() => {});
  return toOpening(reader.then(({ ConversationDocument }) => new ConversationDocument(body, signal, origin)));
}

/** It stands alone: made inside `openFromOap`, it would keep the document that this one replaces, and so all before. */
function fileFetcher(client: OapClient, address: ConversationAddress): FetchFiles {
  return (session, seqs, signal) => downloadFiles(client, address, session, seqs, signal);
}

/** A saved file. It is never fetched with a host's `fetch`, whose credentials are for OAP alone. */
export function openSaved(url: string, ask: DocumentAsk): Promise<ConversationDocument> {
  return savedDocuments.join(url, ask, (signal) =>
    read(download({ fetch: pageFetch, url, signal }), ask.reader, signal, { url }),
  ).opened;
}

/** @param held A whole document of this conversation, which is kept unless OAP lists a newer round. */
export async function openFromOap(
  client: OapClient,
  wanted: ConversationAddress,
  ask: DocumentAsk,
  held?: ConversationDocument,
): Promise<ConversationDocument> {
  const address = held?.origin.address ?? (await locate(client, wanted, ask));
  const round = held && (await listedRound(client, address, ask, held.conversation.summary?.to));
  const documents = documentsByClient.get(client) ?? new SharedTasks<Opening>();
  documentsByClient.set(client, documents);

  const key = JSON.stringify(address);
  if (held && round !== undefined && (round === held.conversation.head?.round || round === held.origin.listedRound)) {
    // Joining again keeps it available to widgets that come later.
    const current = await documents.join(key, { signal: ask.signal }, () => toOpening(Promise.resolve(held))).opened;
    return current.conversation.complete ? current : held;
  }
  const origin = { address, fetchFiles: fileFetcher(client, address), listedRound: round };
  return documents.join(key, ask, (signal) => read(downloadView(client, address, signal), ask.reader, signal, origin))
    .opened;
}
