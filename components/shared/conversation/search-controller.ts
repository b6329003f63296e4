import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { Deferred } from '../../../src/async/deferred.js';
import type { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
import type { Matches, Query } from '../../../src/conversation/search/search.js';

const SEARCH_CODE = new Deferred(() => import('../../../src/conversation/search/shared-search.js'));

/**
 * Keeps a search running in an open conversation, and updates the element as it finds more. Create it after the
 * `ConversationController`, so that each update settles the document first.
 */
export class SearchController implements ReactiveController {
  readonly #host: ReactiveControllerHost;
  readonly #opened: { readonly result: ConversationDocument | undefined };
  readonly #query: () => Query;
  #search?: { shown: ConversationDocument; query: Query; matches: Matches; stop: AbortController };
  /** The last query for which the code was asked for. If it failed to load, the next query tries again. */
  #askedFor?: string;
  #failedFor?: string;

  constructor(
    host: ReactiveControllerHost,
    opened: { readonly result: ConversationDocument | undefined },
    query: () => Query,
  ) {
    this.#host = host;
    this.#opened = opened;
    this.#query = query;
    host.addController(this);
  }

  /** Undefined with an empty query, and between a change of the query or the document and the next update. */
  get matches(): Matches | undefined {
    const running = this.#search;
    if (!running || running.shown !== this.#opened.result) return undefined;
    return JSON.stringify(this.#query()) === JSON.stringify(running.query) ? running.matches : undefined;
  }

  /** The query could not be searched for, or only in part, since a script is out of reach. */
  get lacksCode(): boolean {
    return this.matches?.lacksParsers ?? (!SEARCH_CODE.isLoaded && this.#failedFor === JSON.stringify(this.#query()));
  }

  hostUpdate(): void {
    if (this.matches) return;
    this.#stop();
    const shown = this.#opened.result;
    const query = shown && this.#query();
    if (!shown || !(query?.search || query?.only)) return;
    if (!SEARCH_CODE.isLoaded) return void this.#loadCode(query);
    const stop = new AbortController();
    const { matches, progress } = SEARCH_CODE.module.joinSearch(shown.conversation, query, stop.signal);
    progress.listen(() => this.#host.requestUpdate(), stop.signal);
    this.#search = { shown, query, matches, stop };
  }

  hostDisconnected(): void {
    this.#stop();
  }

  async #loadCode(query: Query): Promise<void> {
    if (this.#askedFor === JSON.stringify(query)) return;
    this.#askedFor = JSON.stringify(query);
    if (!(await SEARCH_CODE.tryLoad())) this.#failedFor = JSON.stringify(query);
    this.#host.requestUpdate();
  }

  #stop(): void {
    this.#search?.stop.abort();
    this.#search = undefined;
  }
}
