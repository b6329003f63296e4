import { LINGER_MS, SharedTasks, type Demand, type Task } from '../async/shared-tasks.js';
import { Batcher } from './batcher.js';
import { post } from './graphql.js';
import type { Question } from './question.js';
import { pageFetch, type Fetch } from './http.js';
import { lookUpServer, type Server } from './server.js';

export type { Demand };

const CLOCK_TOLERANCE_MS = 30_000;

interface KnownServer {
  server: Server;
  /** OAP's clock minus the browser's. */
  skewMs: number;
  askedMs: number;
}

const atPresent = ({ server, skewMs }: KnownServer): Server => ({ ...server, nowMs: Date.now() + skewMs });

function agree(a: KnownServer, b: KnownServer): boolean {
  const facts = ({ server }: KnownServer) => JSON.stringify({ ...server, nowMs: 0 });
  return facts(a) === facts(b) && Math.abs(a.skewMs - b.skewMs) < CLOCK_TOLERANCE_MS;
}

/** The connection to one OAP. Get it from `clientFor`, so that widgets share requests and results. */
export class OapClient {
  readonly #batcher: Batcher;
  readonly #answers = new SharedTasks<Task>(LINGER_MS);
  #known?: KnownServer;

  /** @param endpoint An absolute URL with no trailing slash. */
  constructor(
    readonly endpoint: string,
    readonly fetch: Fetch,
  ) {
    this.#batcher = new Batcher((questions, signal) => post(fetch, `${endpoint}/graphql`, questions, signal));
  }

  /** The answer is shared with other widgets: never change it. */
  async ask<T>(question: Question, ask: Demand, lane?: string): Promise<T> {
    const start = (signal: AbortSignal) => ({ done: this.#batcher.ask(question, signal, lane) });
    return (await this.#answers.join(JSON.stringify(question), ask, start).done) as T;
  }

  /**
   * Runs `work` with OAP's clock, zone, retention and agents. Once they are known, checking them again rides in
   * the same request as `work`'s questions, and `work` runs a second time only if they changed.
   */
  async withServer<T>(ask: Demand, work: (server: Server) => T | Promise<T>): Promise<T> {
    const known = this.#known;
    if (!known) return work(atPresent(await this.#lookUp(ask)));
    const attempt = (async () => work(atPresent(known)))();
    if (known.askedMs >= (ask.notBeforeMs ?? performance.now() - LINGER_MS)) return attempt;

    const [checked] = await Promise.allSettled([this.#lookUp(ask), attempt]);
    if (checked.status === 'rejected') throw checked.reason;
    return agree(known, checked.value) ? attempt : work(atPresent(checked.value));
  }

  #lookUp(ask: Demand): Promise<KnownServer> {
    const lookUp = async (signal: AbortSignal) => {
      const askedMs = performance.now();
      const lookingUp = lookUpServer((question) => this.#batcher.ask(question, signal));
      // All other questions wait for the first answer, so it can travel while the widgets first render.
      if (!this.#known) this.#batcher.drain();
      const server = await lookingUp;
      return (this.#known = { server, skewMs: server.nowMs - Date.now(), askedMs });
    };
    return this.#answers.join('server', ask, (signal) => ({ done: lookUp(signal) })).done as Promise<KnownServer>;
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
