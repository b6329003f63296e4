// A stand-in for SkyWalking OAP that keeps its awkward behaviour. It runs in Node and in a page alike.
import { conversationReply, isConversation } from './conversation-routes.js';
import type { StoredConversation } from './conversations/index.js';
import { deliver, type Outcome } from './delivery.js';
import { faultReply, type Fault, type FaultName, type Route } from './faults.js';
import { graphqlReply, readGraphqlBody, type GraphqlBody } from './graphql-route.js';
import type { MetricEvent } from './metrics/rules.js';
import { MetricStore } from './metrics/store.js';
import { statusReply, type Reply } from './reply.js';
import { SampleData } from './sample-data.js';
import type { Retention, ServerState } from './server-state.js';
import { DAY_MS, ServerZone } from './server-zone.js';

export type { Fault, FaultName, MetricEvent, StoredConversation };

export interface SampleOapOptions {
  /** The server's clock: a fixed time in epoch milliseconds, or a function that gives it. */
  now?: number | (() => number);
  /** An offset, by default `+0530`, or an IANA name. */
  zone?: string;
  retention?: Partial<Retention>;
  seed?: number;
  /** With `events` or `conversations`, the server holds only what it is given, and no sample data. */
  events?: MetricEvent[];
  conversations?: StoredConversation[];
  /** Before 11.1 there is no AI_AGENT layer, and before 10.3 no `getMetricsTTL`. */
  version?: string;
  maxComplexity?: number;
  /** False is an OAP whose conversation module is switched off. */
  conversationModule?: boolean;
  /** What every route starts with, such as `/oap`. */
  contextPath?: string;
  pieceBytes?: number;
  /** How long a document takes to build, for each megabyte. By default no time; see `OAP_BUILD_MS_PER_MB`. */
  buildMsPerMb?: number;
  fault?: FaultName | Fault;
}

export interface LoggedRequest extends GraphqlBody {
  route: Route | undefined;
  method: string;
  url: URL;
  headers: Headers;
  status?: number;
  outcome: Outcome;
}

/** A real OAP took about 11 seconds to build 70 MB. */
export const OAP_BUILD_MS_PER_MB = 11_000 / 70;

const BANYANDB_RETENTION = { metadata: 15, minute: 7, hour: 15, day: 15, coldMinute: -1, coldHour: -1, coldDay: -1 };
const MAX_SAMPLE_DAYS = 120;
const MAX_LOGGED_REQUESTS = 10_000;
const CONVERSATION_PATH = /^\/ai-agent\/conversations\/([^/]+)\/v1\/(view|files)$/;

export class SampleOap {
  /** How requests fail from now on, if they do. */
  fault: FaultName | Fault | undefined;
  /** The latest requests, oldest first. */
  readonly requests: LoggedRequest[] = [];
  /** By full metric name, the `error` that expressions on it get. */
  readonly metricErrors = new Map<string, string>();

  readonly #options: SampleOapOptions;
  readonly #server: ServerState;
  readonly #store: MetricStore;
  readonly #conversations: StoredConversation[] = [];
  readonly #held = new Set<() => void>();
  readonly #sample?: SampleData;

  constructor(options: SampleOapOptions) {
    const { now = () => Date.now(), version = '11.1.0', events, conversations, seed = 1 } = options;
    const zone = new ServerZone(options.zone ?? '+0530');
    const retention = { ...BANYANDB_RETENTION, ...options.retention };
    const currentStore = () => this.#currentStore();
    const currentConversations = () => this.#currentConversations();
    this.#options = options;
    this.#store = new MetricStore(zone);
    this.#server = {
      version,
      isAtLeast: (release) => version.localeCompare(release, 'en', { numeric: true }) >= 0,
      now: typeof now === 'number' ? () => now : now,
      zone,
      retention,
      maxComplexity: options.maxComplexity ?? 3000,
      hasConversationModule: options.conversationModule ?? true,
      metricErrors: this.metricErrors,
      get store() {
        return currentStore();
      },
      get conversations() {
        return currentConversations();
      },
    };
    this.fault = options.fault;

    const nowMs = this.#server.now();
    if (!events && !conversations) {
      const fromMs = nowMs - Math.min(retention.day + 1, MAX_SAMPLE_DAYS) * DAY_MS;
      this.#sample = new SampleData({ seed, nowMs }, fromMs);
    }
    this.addEvents(events ?? []);
    // Sample rows are costly to make, so none is read before a request needs it.
    for (const conversation of this.#sample?.stories ?? conversations ?? []) {
      this.#conversations.push(conversation);
      this.#store.register('ServiceInstance', conversation.service, conversation.instance);
    }
  }

  get conversations(): StoredConversation[] {
    return [...this.#currentConversations()];
  }

  addEvents(events: Iterable<MetricEvent>): void {
    for (const event of events) this.#store.add(event);
  }

  /** Adds a conversation, or replaces the one with the same id and sender. */
  putConversation(conversation: StoredConversation): void {
    const { service, instance, row } = conversation;
    const index = this.#conversations.findIndex(isConversation(service, instance, row.conversation));
    this.#conversations[index < 0 ? this.#conversations.length : index] = conversation;
    this.#store.register('ServiceInstance', service, instance);
  }

  /** Lets every answer go on that is now silent or stalled. */
  resume(): void {
    for (const release of this.#held) release();
  }

  /** Behaves as the platform's `fetch` does: it rejects when the connection fails or the request is aborted. */
  readonly fetch = async (request: Request): Promise<Response> => {
    const { method, headers, signal } = request;
    const url = new URL(request.url);
    const { contextPath = '', pieceBytes = 65_536, buildMsPerMb = 0 } = this.#options;
    const path = url.pathname.startsWith(contextPath) ? url.pathname.slice(contextPath.length) : '';
    const [, conversation, conversationRoute] = CONVERSATION_PATH.exec(path) ?? [];
    const route = path === '/graphql' ? 'graphql' : (conversationRoute as Route | undefined);
    const fault = this.#takeFault(route);
    // Read before the first `await`, so that `resume` releases every request that got the fault.
    let release: () => void;
    const resumed = new Promise<void>((resolve) => this.#held.add((release = resolve)));
    const text = method === 'POST' ? await request.text() : '';

    const { query, variables } = readGraphqlBody(text) ?? {};
    const logged: LoggedRequest = { route, method, url, headers, query, variables, outcome: 'open' };
    if (this.requests.push(logged) > MAX_LOGGED_REQUESTS) this.requests.shift();

    const ownReply = (): Reply => {
      if (route === 'graphql') return graphqlReply(request, text, this.#server);
      return route ? conversationReply(route, conversation, request, this.#server) : statusReply(404);
    };
    const response = await deliver(() => (fault && faultReply(fault, route)) ?? ownReply(), {
      fault,
      pieceBytes,
      buildMsPerMb: route === 'view' ? buildMsPerMb : 0,
      signal,
      resumed,
      onEnd: (outcome) => {
        if (logged.outcome === 'open') logged.outcome = outcome;
        this.#held.delete(release);
      },
    });
    logged.status = response.status;
    return response;
  };

  #takeFault(route: Route | undefined): Fault | undefined {
    const fault = typeof this.fault === 'string' ? { name: this.fault } : this.fault;
    if (!fault || (fault.route && fault.route !== route)) return undefined;
    if (fault.times !== undefined) this.fault = fault.times > 1 ? { ...fault, times: fault.times - 1 } : undefined;
    return fault;
  }

  #currentStore(): MetricStore {
    this.addEvents(this.#sample?.takeEvents(this.#server.now()) ?? []);
    return this.#store;
  }

  #currentConversations(): StoredConversation[] {
    this.#conversations.push(...(this.#sample?.takeConversations(this.#server.now()) ?? []));
    return this.#conversations;
  }
}

export const createSampleOap = (options: SampleOapOptions = {}) => new SampleOap(options);
