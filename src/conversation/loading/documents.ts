// Each conversation is downloaded and read once, for all the widgets that show it.
import type { OapClient } from '../../oap/client.js';
import {
  downloadFiles,
  downloadView,
  listedRound,
  locateConversation,
  type ConversationAddress,
} from '../../oap/conversation-routes.js';
import { Delivery } from '../../oap/delivery.js';
import { download } from '../../oap/download.js';
import { pageFetch } from '../../oap/http.js';
import { SharedTasks, type Demand, type Task } from '../../async/shared-tasks.js';
import type { ConversationDocument, FetchFiles, Origin } from './conversation-document.js';
import { localFiles } from './local-files.js';

export interface DocumentDemand extends Demand {
  /** The code that reads a document. The download does not wait for it to arrive. */
  reader: Promise<{ ConversationDocument: typeof ConversationDocument }>;
  /** Widgets that differ in this share no document, so one that masks can never be handed a secret. */
  showsSecrets?: boolean;
}

/** `opened` resolves when reading starts, and `done` when it ends. */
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
  reader: DocumentDemand['reader'],
  signal: AbortSignal,
  origin?: Origin,
) {
  // If the reader's code fails to load, cancel the download. If the download fails, the document reports it.
  body.then((stream) => reader.catch(() => stream.cancel())).catch(() => {});
  return toOpening(reader.then(({ ConversationDocument }) => new ConversationDocument(body, signal, origin)));
}

/** Kept out of `openFromOap`: a closure made there would hold the previous document in memory, and through it all earlier ones. */
function fileFetcher(client: OapClient, address: ConversationAddress): FetchFiles {
  return (session, seqs, signal) => downloadFiles(client, address, session, seqs, signal);
}

/** It is never fetched with a host's `fetch`, whose credentials are for OAP alone. */
async function savedBody(url: string, signal: AbortSignal): Promise<ReadableStream<Uint8Array>> {
  return localFiles.get(url)?.stream() ?? download({ fetch: pageFetch, url, signal });
}

/** A saved file. */
export function openSaved(url: string, demand: DocumentDemand): Promise<ConversationDocument> {
  const { showsSecrets = false } = demand;
  return savedDocuments.join(JSON.stringify([url, showsSecrets]), demand, (signal) =>
    read(savedBody(url, signal), demand.reader, signal, { url, showsSecrets }),
  ).opened;
}

/** Whether downloading again would bring nothing new, now that OAP lists `round`, or would come too soon. */
function staysShown({ conversation: { head }, origin }: ConversationDocument, round: number | undefined): boolean {
  if (origin.delivery && performance.now() < origin.delivery.nextBuildMs) return true;
  // A fresh build that got no further than the one before has met an unreadable round.
  const isStuck = !origin.delivery?.isBehind && head?.round === origin.previousRound;
  return round !== undefined && (round === head?.round || (isStuck && round === origin.listedRound));
}

/** @param shown The complete document that is on screen. It is downloaded again only if OAP lists a newer round. */
export async function openFromOap(
  client: OapClient,
  wanted: ConversationAddress,
  demand: DocumentDemand,
  shown?: ConversationDocument,
): Promise<ConversationDocument> {
  const address = shown?.origin.address ?? (await locateConversation(client, wanted, demand));
  const round = shown && (await listedRound(client, address, demand, shown.conversation.summary?.to));
  const documents = documentsByClient.get(client) ?? new SharedTasks<Opening>();
  documentsByClient.set(client, documents);

  const { showsSecrets = false } = demand;
  const key = JSON.stringify([address, showsSecrets]);
  if (shown && staysShown(shown, round)) {
    // Put the document back among the shared ones, for widgets that are added later.
    const current = await documents.join(key, { signal: demand.signal }, () => toOpening(Promise.resolve(shown)))
      .opened;
    return current.conversation.complete ? current : shown;
  }
  const delivery = new Delivery();
  const rounds = { listedRound: round, previousRound: shown?.conversation.head?.round };
  const origin = { address, fetchFiles: fileFetcher(client, address), ...rounds, showsSecrets, delivery };
  return documents.join(key, demand, (signal) =>
    read(downloadView(client, address, signal, { isReload: demand.isReload, delivery }), demand.reader, signal, origin),
  ).opened;
}
