import type { ConversationAddress } from '../../oap/conversation-routes.js';
import { Progress } from '../../async/progress.js';
import { SharedTasks } from '../../async/shared-tasks.js';
import { ownTurn } from '../../async/turns.js';
import { Conversation } from '../model/conversation.js';
import { readConversation } from '../reader/read.js';
import { explainSaved } from './saved-errors.js';
import { searchSteps, type Matches, type Query } from '../search/search.js';

/** Reading this many takes no longer than drawing the first of them would. */
const FEW_STEPS = 2000;

export type FetchFiles = (session: string, seqs: number[], signal: AbortSignal) => Promise<ReadableStream<Uint8Array>>;

export interface Search {
  matches: Matches;
  progress: Progress;
  done: Promise<void>;
}

export interface Origin {
  address?: ConversationAddress;
  /** Set for a saved file. */
  url?: string;
  fetchFiles?: FetchFiles;
  /** The round that the list named when this was downloaded. It can be ahead of the head, if a round is unreadable. */
  listedRound?: number;
}

/** One download of one conversation. A refresh that finds changes makes a new one. */
export class ConversationDocument {
  readonly conversation = new Conversation();
  /** While it is being read. `done` tells of the end. */
  readonly progress = new Progress(ownTurn);
  readonly done: Promise<void>;
  readonly #searches = new SharedTasks<Search>();

  constructor(
    body: Promise<ReadableStream<Uint8Array>>,
    signal: AbortSignal,
    readonly origin: Origin = {},
  ) {
    const { conversation, progress } = this;
    const onProgress = () => conversation.ended || progress.report();
    const onFirstSteps = () => ((conversation.summary?.steps ?? 0) > FEW_STEPS ? progress.reportNow() : undefined);
    this.done = body
      .then((stream) => readConversation(stream, conversation, { signal, onProgress, onFirstSteps }))
      .catch((error: unknown) => {
        throw origin.url ? explainSaved(error, origin.url) : error;
      });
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
