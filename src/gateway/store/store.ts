import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { ConversationAddress } from '../../oap/conversation-routes.js';
import type { OapSettings } from '../cli/settings.js';
import { queryServer, questionAsker, type AskQuestions, type ServeQuery } from '../query/serve-query.js';
import { noteSpentBuffer } from '../upstream/spent-buffers.js';
import { SharedAnswers } from './answers.js';
import { SharedBodies, type Reading, type Wish } from './bodies.js';
import { CHUNK_BYTES } from './build.js';
import { localClient } from './local-client.js';
import { checkTarget, type Route } from './target.js';

/** GraphQL answers take about three times their text once parsed, so they get a small part of the cache. */
const ANSWERS_SHARE = 1 / 32;

/** A reading's plain bytes. */
export async function* inflate(gzipped: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer> {
  const source = Readable.from(gzipped, { highWaterMark: 1 });
  for await (const chunk of pipeline(source, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})) {
    noteSpentBuffer(chunk as Buffer);
    yield chunk as Buffer;
  }
}

/** All that the gateway reads from OAP: checked against the flags, masked, and shared between callers. */
export class OapStore {
  /** Answers the body of a GraphQL request. */
  readonly query: ServeQuery;
  readonly ask: AskQuestions;
  readonly client = localClient((body, wish) => this.query(body, wish));
  readonly #bodies: SharedBodies;

  constructor(readonly settings: OapSettings) {
    const answerBytes = settings.cacheBytes * ANSWERS_SHARE;
    this.ask = questionAsker(settings, new SharedAnswers(settings, answerBytes));
    this.query = queryServer(settings, this.ask);
    this.#bodies = new SharedBodies(settings, this.client, settings.cacheBytes - answerBytes);
  }

  /** Read it to its end, or abort the wish's signal. */
  async open(route: Route, conversation: string, parameters: URLSearchParams, wish: Wish): Promise<Reading> {
    return this.#bodies.open(checkTarget(this.settings, route, conversation, parameters), wish);
  }

  /** Rejects with a `Refused`, an `UpstreamFailure` or an `OapError`. */
  openDocument(address: ConversationAddress, wish: Wish): Promise<ReadableStream<Uint8Array>> {
    return this.#openPlain('view', address, [], wish);
  }

  openFiles(
    address: ConversationAddress,
    session: string,
    seqs: number[],
    wish: Wish,
  ): Promise<ReadableStream<Uint8Array>> {
    return this.#openPlain('files', address, [['session', session], ...seqs.map((seq) => ['seq', `${seq}`])], wish);
  }

  async #openPlain(route: Route, address: ConversationAddress, more: string[][], wish: Wish) {
    const { conversation, service, instance, coldStage } = address;
    const parameters = [
      ['service', service],
      ['instance', instance],
      ...(coldStage ? [['coldStage', 'true']] : []),
      ...more,
    ];
    const cancelled = new AbortController();
    const signal = AbortSignal.any([wish.signal, cancelled.signal]);
    const { build, gzipped } = await this.open(route, conversation, new URLSearchParams(parameters), {
      ...wish,
      signal,
    });
    await build.answered;
    const chunks = inflate(gzipped);
    const source: UnderlyingDefaultSource<Uint8Array> = {
      async pull(stream) {
        const next = await chunks.next();
        if (next.done) stream.close();
        else stream.enqueue(next.value);
      },
      cancel: () => cancelled.abort(),
    };
    return new ReadableStream(source, { highWaterMark: 0 });
  }
}
