import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import type { OapSettings } from '../cli/settings.js';
import { listAgents } from '../upstream/agents.js';
import { isMissingRoute } from '../upstream/failures.js';
import { askOap, OapError, readWhole } from '../upstream/request.js';
import { noteSpentBuffer } from '../upstream/spent-buffers.js';
import { DocumentInspection, FilesInspection, type DocumentFacts } from './inspection.js';
import type { Job, Priority, Queue } from './queue.js';
import { Recording } from './recording.js';
import type { Target } from './target.js';
import { bodyTransforms, editError } from './transforms.js';

/** Each chunk costs a trip to the thread pool, so they are larger than Node's default. */
export const CHUNK_BYTES = 128 * 1024;
const MAX_ERROR_BYTES = 1_000_000;

export interface BuildEvents {
  onGrowth(): void;
  onEnd(): void;
}

/** One request to OAP for a document or stored files, and its reply, gzipped, for everyone who wants it. */
export class Build implements Job {
  readonly recording = new Recording();
  readonly etag = `W/"${randomUUID()}"`;
  /** Gives the reply's content type once OAP starts to send it. */
  readonly answered: Promise<string>;
  /** `whole`: it came to its end, and is fit to keep. */
  state: 'waiting' | 'arriving' | 'whole' | 'failed' = 'waiting';
  /** When OAP started to send, on `performance.now()`'s clock, and how long it had been silent. */
  answeredMs = 0;
  buildMs = 0;
  /** When a reader last asked for it. Background work leaves this at 0, so what it read is evicted first. */
  usedMs = 0;
  /** The newest round in OAP's list before this build. The document ends earlier if a round is unreadable. */
  listedRound?: number;
  readonly #inspection: DocumentInspection | FilesInspection;
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;

  /** Throws if the queue is full. */
  constructor(
    readonly settings: OapSettings,
    readonly target: Target,
    public priority: Priority,
    readonly queue: Queue,
    readonly events: BuildEvents,
  ) {
    this.#inspection = target.route === 'view' ? new DocumentInspection() : new FilesInspection(target.seqs);
    const reply = queue.enter(this).then(() => this.#ask());
    this.answered = reply.then(({ headers }) => headers['content-type'] ?? 'application/json');
    this.answered.catch(() => {});
    void reply
      .then((body) => this.#record(body))
      .then(
        () => this.#end(),
        (error: Error) => this.#end(error),
      );
  }

  get facts(): DocumentFacts | undefined {
    return this.#inspection instanceof DocumentInspection ? this.#inspection.facts : undefined;
  }

  get isUnderWay(): boolean {
    return this.state === 'waiting' || this.state === 'arriving';
  }

  abort(): void {
    this.#controller.abort();
  }

  async #ask(): Promise<IncomingMessage> {
    const { settings, signal } = this;
    const askedMs = performance.now();
    const reply = await askOap(settings, { path: this.target.path, gzip: true, signal });
    if (reply.statusCode !== 200) {
      const error = new OapError(editError(await readWhole(reply, MAX_ERROR_BYTES), settings));
      // Either OAP has conversations switched off, or --oap is wrong. Listing the agents fails only in the second case.
      if (isMissingRoute(reply) && !reply.headers['content-type']?.includes('problem+json'))
        await listAgents(settings, signal);
      throw error;
    }
    this.state = 'arriving';
    this.answeredMs = performance.now();
    this.buildMs = this.answeredMs - askedMs;
    return reply;
  }

  async #record(reply: IncomingMessage): Promise<void> {
    const plain = reply.headers['content-encoding'] === 'gzip' ? createGunzip({ chunkSize: CHUNK_BYTES }) : reply;
    // Flushing each chunk lets the first steps be drawn while the rest is on its way.
    const gzip = createGzip({ level: constants.Z_BEST_SPEED, flush: constants.Z_SYNC_FLUSH, chunkSize: CHUNK_BYTES });
    const streams = [...new Set([reply, plain]), ...bodyTransforms(this.target, this.settings, this.signal), gzip];
    const flowing = pipeline(streams, { signal: this.signal });
    plain.on('data', (chunk: Buffer) => {
      this.#inspection.see(chunk);
      noteSpentBuffer(chunk);
    });
    const keep = async () => {
      for await (const chunk of gzip) {
        this.events.onGrowth();
        await this.recording.append(chunk as Buffer);
      }
    };
    await Promise.all([flowing, keep()]);
  }

  #end(failure?: Error): void {
    this.state = !failure && this.#inspection.isWhole ? 'whole' : 'failed';
    this.recording.end(failure);
    this.queue.leave(this);
    this.events.onEnd();
  }
}
