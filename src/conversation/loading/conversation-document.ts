import type { ConversationAddress } from '../../oap/conversation-routes.js';
import type { Delivery } from '../../oap/delivery.js';
import { Deferred } from '../../async/deferred.js';
import { Progress } from '../../async/progress.js';
import { queueHeavyWork } from '../../async/scheduler.js';
import { Conversation } from '../model/conversation.js';
import type { MaskedStep } from '../model/masked-steps.js';
import { TextOutlet } from '../model/text-outlet.js';
import { readConversation } from '../reader/read.js';
import { withoutRetries } from './costly-failures.js';

/** A conversation this short is read in less time than it takes to draw, so its first steps are not drawn early. */
const FEW_STEPS = 2000;
const savedCode = new Deferred(() => import('./saved-code.js'));

const countingCode = new Deferred(() => import('../model/masked-steps.js'));

export type FetchFiles = (session: string, seqs: number[], signal: AbortSignal) => Promise<ReadableStream<Uint8Array>>;

/** Where a document came from. */
export interface Origin {
  /** Set for a conversation from OAP. */
  address?: ConversationAddress;
  /** Set for a saved file. */
  url?: string;
  fetchFiles?: FetchFiles;
  /** The newest round in OAP's list at the time of the download. The document ends earlier if a round is unreadable. */
  listedRound?: number;
  /** The last round of the document that this one replaces. */
  previousRound?: number;
  delivery?: Delivery;
  /** It was opened with `secrets="show"`. */
  showsSecrets?: boolean;
}

async function savedStream(body: Promise<ReadableStream<Uint8Array>>): Promise<ReadableStream<Uint8Array>> {
  const { savedBytes } = await savedCode.load().catch((error: unknown) => {
    body.then((stream) => stream.cancel()).catch(() => {});
    throw error;
  });
  return savedBytes(await body);
}

/** One download of one conversation. A refresh that finds changes makes a new one. */
export class ConversationDocument {
  readonly conversation: Conversation;
  /** Reports that more has been read. The end is not reported here: wait for `done`. */
  readonly progress = new Progress(queueHeavyWork);
  readonly done: Promise<void>;
  #maskedSteps?: Promise<MaskedStep[]>;

  constructor(
    body: Promise<ReadableStream<Uint8Array>>,
    signal: AbortSignal,
    readonly origin: Origin = {},
  ) {
    this.conversation = new Conversation(new TextOutlet({ showsSecrets: origin.showsSecrets }));
    const { conversation, progress } = this;
    const onProgress = () => conversation.ended || progress.report();
    const onFirstSteps = () => ((conversation.summary?.steps ?? 0) > FEW_STEPS ? progress.reportNow() : undefined);
    this.done = (origin.url ? savedStream(body) : body)
      .then((stream) => readConversation(stream, conversation, { signal, onProgress, onFirstSteps }))
      .catch((error: unknown) => {
        if (origin.delivery) throw withoutRetries(error, origin.delivery);
        throw origin.url && savedCode.isLoaded ? savedCode.module.explainSaved(error, origin.url) : error;
      });
  }

  /** Gets stored files from OAP. A saved document has none. */
  get fetchFiles(): FetchFiles | undefined {
    return this.origin.fetchFiles;
  }

  /** The steps that hold masked secrets. Call it once reading has ended. */
  async maskedSteps(): Promise<MaskedStep[]> {
    const { findMaskedSteps } = await countingCode.load();
    return (this.#maskedSteps ??= findMaskedSteps(this.conversation));
  }
}
