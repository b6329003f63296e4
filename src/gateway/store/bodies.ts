import { BUILD_PACE } from '../../async/load-schedule.js';
import type { OapClient } from '../../oap/client.js';
import { listedRound } from '../../oap/conversation-routes.js';
import { hasErrorCode } from '../../widget-error.js';
import type { OapSettings } from '../cli/settings.js';
import { Build } from './build.js';
import { Queue, type Priority } from './queue.js';
import { Shelf } from './shelf.js';
import type { Target } from './target.js';

/** Files arrive late and operators change what is withheld, all with no new round. So age is bounded as well. */
const MAX_AGE_MS = 600_000;
const MAX_UNVERIFIED_AGE_MS = 15_000;
/** With the silence that may follow it, this stays within the 30 seconds that a proxy may wait for headers. */
const MAX_LOOK_MS = 10_000;
const MAX_WAITING_BUILDS = 32;
/** Stored files are only read, not built. They have a queue of their own, so that they never wait for a build. */
const MAX_FILE_READS = 6;
const MAX_WAITING_FILE_READS = 256;

export interface Wish {
  /** Abort it to leave before the end. The request to OAP is aborted when its last reader leaves. */
  signal: AbortSignal;
  /** By default `reader`. */
  priority?: Priority;
  /** Nothing that OAP has already sent will do. */
  isReload?: boolean;
}

/** One reader's place at a build. */
export interface Reading {
  build: Build;
  gzipped: AsyncIterable<Buffer>;
  /** Above 0 if OAP may have a newer round: how long until the document may be built again. */
  behindForMs: number;
}

const ageMs = (build: Build) => performance.now() - build.answeredMs;
const pauseLeftMs = (build: Build) => BUILD_PACE * build.buildMs - ageMs(build);

function isTooOld(build: Build): boolean {
  if (build.state !== 'whole') return false;
  if (!build.facts) return ageMs(build) > MAX_AGE_MS;
  return pauseLeftMs(build) <= 0 && ageMs(build) > (build.facts.isVerified ? MAX_AGE_MS : MAX_UNVERIFIED_AGE_MS);
}

/** Documents and stored files. Each is fetched from OAP once for all who want it, and kept while it is good. */
export class SharedBodies {
  readonly #shelf: Shelf;
  readonly #queues: Record<Target['route'], Queue>;

  constructor(
    readonly settings: OapSettings,
    readonly client: OapClient,
    cacheBytes: number,
  ) {
    this.#shelf = new Shelf(cacheBytes);
    this.#queues = {
      view: new Queue(settings.maxBuilds, MAX_WAITING_BUILDS),
      files: new Queue(MAX_FILE_READS, MAX_WAITING_FILE_READS),
    };
  }

  async open(target: Target, wish: Wish): Promise<Reading> {
    wish.signal.throwIfAborted();
    const found = this.#shelf.get(target.path);
    if (!found || isTooOld(found) || (wish.isReload && found.state !== 'waiting')) return this.#start(target, wish);
    if (found.isUnderWay || !found.facts) return this.#join(found, wish);

    const round = await this.#lookAtRound(found, wish.signal);
    wish.signal.throwIfAborted();
    if (this.#shelf.get(target.path) !== found) return this.open(target, wish);
    if (round === undefined) return this.#start(target, wish);
    if (round === found.facts.round || round === found.listedRound) return this.#join(found, wish);
    const behindForMs = pauseLeftMs(found);
    if (behindForMs > 0) return this.#join(found, wish, behindForMs);
    return this.#start(target, wish, round === 'busy' ? undefined : round);
  }

  /**
   * Undefined if the conversation has expired or OAP is out of reach: a new build then gives the reader the reason.
   * `busy` if OAP is there and fails to say.
   */
  async #lookAtRound({ target, facts }: Build, wanted: AbortSignal): Promise<number | 'busy' | undefined> {
    const look = new AbortController();
    const timer = setTimeout(() => look.abort(), MAX_LOOK_MS);
    const demand = { signal: AbortSignal.any([wanted, look.signal]), notBeforeMs: performance.now(), isReload: true };
    try {
      return await listedRound(this.client, target.address, demand, facts?.lastActivityMs);
    } catch (error) {
      return hasErrorCode(error, 'bad-gateway') ? undefined : 'busy';
    } finally {
      clearTimeout(timer);
      look.abort();
    }
  }

  #start(target: Target, wish: Wish, round?: number): Reading {
    const shelf = this.#shelf;
    const build: Build = new Build(this.settings, target, wish.priority ?? 'reader', this.#queues[target.route], {
      onGrowth: () => shelf.grow(build),
      onEnd: () => shelf.settle(build),
    });
    build.listedRound = round;
    // A new document may withhold other things than the last, and its files must agree with it.
    const isItsFiles = ({ target: { route, address } }: Build) =>
      route === 'files' && address.conversation === target.address.conversation;
    shelf.removeAll((other) => isTooOld(other) || (target.route === 'view' && isItsFiles(other)));
    shelf.put(build);
    return this.#join(build, wish);
  }

  #join(build: Build, { signal, priority = 'reader' }: Wish, behindForMs = 0): Reading {
    const { recording } = build;
    this.#shelf.use(build);
    if (priority === 'reader') {
      build.usedMs = performance.now();
      build.priority = priority;
      build.queue.advance();
    }
    const cursor = recording.join();
    const leave = () => {
      signal.removeEventListener('abort', leave);
      recording.leave(cursor);
      this.#shelf.settle(build);
    };
    signal.addEventListener('abort', leave);
    build.answered.catch(leave);
    async function* read() {
      try {
        yield* recording.read(cursor);
      } finally {
        leave();
      }
    }
    return { build, gzipped: read(), behindForMs };
  }
}
