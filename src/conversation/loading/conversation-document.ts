import type { ConversationAddress } from '../../oap/conversation-routes.js';
import type { Delivery } from '../../oap/delivery.js';
import { Deferred } from '../../async/deferred.js';
import { Progress } from '../../async/progress.js';
import { SharedTasks } from '../../async/shared-tasks.js';
import { queueHeavyWork, queueLightWork } from '../../async/scheduler.js';
import { Conversation } from '../model/conversation.js';
import type { MaskedStep } from '../model/masked-steps.js';
import { TextOutlet } from '../model/text-outlet.js';
import { readConversation } from '../reader/read.js';
import { withoutRetries } from './costly-failures.js';
import { searchSteps, type Matches, type Query } from '../search/search.js';

/** A conversation this short is read in less time than it takes to draw, so its first steps are not drawn early. */
const FEW_STEPS = 2000;
const savedCode = new Deferred(() => import('./saved-code.js'));

const countingCode = new Deferred(() => import('../model/masked-steps.js'));

export type FetchFiles = (session: string, seqs: number[], signal: AbortSignal) => Promise<ReadableStream<Uint8Array>>;

/** A running or finished search. `matches` grows until `done`. */
export interface Search {
  matches: Matches;
  progress: Progress;
  done: Promise<void>;
}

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
  readonly #searches = new SharedTasks<Search>();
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

  /** Starts a search, or joins an equal one. It stops when the signals of all who joined it are aborted. */
  search(query: Query, signal: AbortSignal): Search {
    return this.#searches.join(JSON.stringify(query), { signal }, (signal) => {
      const progress = new Progress(queueLightWork);
      let finish: () => void;
      const done = new Promise<void>((resolve) => (finish = resolve));
      let hadHits = false;
      const onProgress = () => {
        if (matches.done) finish();
        if (matches.done || (!hadHits && matches.count > 0)) void progress.reportNow();
        else progress.report();
        hadHits = matches.count > 0;
      };
      const matches: Matches = searchSteps(this.conversation, query, { signal, onProgress });
      return { matches, progress, done };
    });
  }
}
