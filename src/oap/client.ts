import { LINGER_MS, SharedTasks, type Demand, type Task } from '../async/shared-tasks.js';
import { Batcher } from './batcher.js';
import { post } from './graphql.js';
import type { Question } from './question.js';
import { LEDGER_HEADER, pageFetch, type Fetch } from './http.js';
import { lookUpServer, type ServerFacts } from './server.js';

export type { Demand };

const CLOCK_TOLERANCE_MS = 30_000;

interface KnownServer {
  server: ServerFacts;
  /** OAP's clock minus the browser's. */
  skewMs: number;
  askedMs: number;
}

const withCurrentTime = ({ server, skewMs }: KnownServer): ServerFacts => ({ ...server, nowMs: Date.now() + skewMs });

function isUnchanged(a: KnownServer, b: KnownServer): boolean {
  const facts = ({ server }: KnownServer) => JSON.stringify({ ...server, nowMs: 0 });
  return facts(a) === facts(b) && Math.abs(a.skewMs - b.skewMs) < CLOCK_TOLERANCE_MS;
}

/** The connection to one OAP. Get it from `clientFor`, so that widgets share requests and results. */
export class OapClient {
  /** Whether the last reply came from a gateway that works out ledgers. Behind a plain proxy it stays false. */
  servesLedgers = false;
  readonly #batcher: Batcher;
  readonly #answers = new SharedTasks<Task>(LINGER_MS);
  #known?: KnownServer;

  /** @param endpoint An absolute URL with no trailing slash. */
  constructor(
    readonly endpoint: string,
    readonly fetch: Fetch,
  ) {
    this.#batcher = new Batcher((...batch) => post(this.send, `${endpoint}/graphql`, ...batch));
  }

  /** `fetch`, noting what the replies say of the server. */
  readonly send: Fetch = async (url, init) => {
    // Called as a method, a browser's own `fetch` would throw.
    const { fetch } = this;
    const response = await fetch(url, init);
    if (response.ok) this.servesLedgers = response.headers.has(LEDGER_HEADER);
    return response;
  };

  /**
   * Asks one question. Widgets that ask the same get the same object, so never change the answer.
   * @param batchKey Only questions with the same key share a request.
   */
  async ask<T>(question: Question, demand: Demand, batchKey?: string): Promise<T> {
    const start = (signal: AbortSignal) => ({ done: this.#batcher.ask(question, signal, batchKey, demand.isReload) });
    return (await this.#answers.join(JSON.stringify(question), demand, start).done) as T;
  }

  /**
   * Runs `work` with OAP's clock, zone, retention and agents. The first call has to wait for them. Later calls start
   * `work` at once with the known facts, check stale ones in the same request, and run `work` again only if they have
   * changed.
   */
  async withServer<T>(demand: Demand, work: (server: ServerFacts) => T | Promise<T>): Promise<T> {
    const known = this.#known;
    if (!known) return work(withCurrentTime(await this.#lookUp(demand)));
    const attempt = (async () => work(withCurrentTime(known)))();
    if (known.askedMs >= (demand.notBeforeMs ?? performance.now() - LINGER_MS)) return attempt;

    const [checked] = await Promise.allSettled([this.#lookUp(demand), attempt]);
    if (checked.status === 'rejected') throw checked.reason;
    return isUnchanged(known, checked.value) ? attempt : work(withCurrentTime(checked.value));
  }

  #lookUp(demand: Demand): Promise<KnownServer> {
    const lookUp = async (signal: AbortSignal) => {
      const askedMs = performance.now();
      const lookingUp = lookUpServer((question) => this.#batcher.ask(question, signal));
      // Everything else waits for the first look-up, so it is sent at once and not held back for batching.
      if (!this.#known) this.#batcher.drain();
      const server = await lookingUp;
      return (this.#known = { server, skewMs: server.nowMs - Date.now(), askedMs });
    };
    return this.#answers.join('server', demand, (signal) => ({ done: lookUp(signal) })).done as Promise<KnownServer>;
  }
}

const clients = new WeakMap<Fetch, Map<string, OapClient>>();

/** One client per endpoint and `fetch`: what one set of credentials read is never shown under another. */
export function clientFor(endpoint: string, fetch: Fetch = pageFetch): OapClient {
  const byEndpoint = clients.get(fetch) ?? new Map<string, OapClient>();
  const client = byEndpoint.get(endpoint) ?? new OapClient(endpoint, fetch);
  clients.set(fetch, byEndpoint.set(endpoint, client));
  return client;
}
