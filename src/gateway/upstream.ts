// Node's own client, because `fetch` would inflate what OAP has already compressed.
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import * as http from 'node:http';
import * as https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { getHeapStatistics } from 'node:v8';
import { constants, createGzip } from 'node:zlib';
import { toRequest, type Question } from '../oap/question.js';
import { Refused } from './refusal.js';
import type { OapSettings } from './settings.js';
import { noteSpentBuffer } from './spent-buffers.js';
import { connectionFailure, isMissingRoute, replyFailure, unreadable, wrongAddress } from './upstream-failure.js';

export type GatewayContext = Context<{ Bindings: HttpBindings }>;

/** Longer than the 120 seconds that OAP allows itself for a document. */
const SILENCE_MS = 180_000;
/** Parsed and written again, a reply takes several times its size. */
const MAX_HELD_BYTES = getHeapStatistics().heap_size_limit / 16;
const PASSED_HEADERS = ['content-type', 'content-encoding', 'retry-after'];

export const acceptsGzip = (context: Context) =>
  accepts(context, { header: 'Accept-Encoding', supports: ['gzip'], default: 'identity' }) === 'gzip';

interface UpstreamRequest {
  path: string;
  body?: string;
  gzip?: boolean;
  signal?: AbortSignal;
}

/** Sends none of the caller's headers, so cookies and credentials stay behind. */
export function askOap(settings: OapSettings, asked: UpstreamRequest): Promise<http.IncomingMessage> {
  const { oapUrl, oapHeaders } = settings;
  const { path, body, gzip, signal } = asked;
  const headers = {
    accept: 'application/json',
    ...(gzip && { 'accept-encoding': 'gzip' }),
    ...(body && { 'content-type': 'application/json' }),
    ...oapHeaders,
  };
  return new Promise((resolve, reject) => {
    const { request } = oapUrl.startsWith('https:') ? https : http;
    let isAnswered = false;
    const sent = request(
      oapUrl + path,
      { method: body ? 'POST' : 'GET', headers, signal, timeout: SILENCE_MS },
      (reply) => {
        isAnswered = true;
        const failure = replyFailure(reply);
        if (!failure) return resolve(reply);
        reply.destroy();
        reject(failure);
      },
    );
    sent.on('timeout', () => sent.destroy(new Error('silent')));
    sent.on('error', ({ code = 'timeout' }: NodeJS.ErrnoException) => {
      // OAP closes idle connections, and may do so just as one is reused. Every request here only reads.
      if (code === 'ECONNRESET' && sent.reusedSocket && !isAnswered) resolve(askOap(settings, asked));
      else reject(connectionFailure(code));
    });
    sent.end(body);
  });
}

export async function queryOap(
  settings: OapSettings,
  questions: Question[],
  signal?: AbortSignal,
): Promise<http.IncomingMessage> {
  const reply = await askOap(settings, { path: '/graphql', body: JSON.stringify(toRequest(questions)), signal });
  if (!isMissingRoute(reply)) return reply;
  reply.destroy();
  throw wrongAddress(`there is no /graphql below it (${reply.statusCode})`);
}

/** Aliases repeat in every row, so a reply can be far larger than its query. */
async function* limited(reply: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const piece of reply) {
    bytes += piece.length;
    if (bytes > MAX_HELD_BYTES)
      throw new Refused('query', 'The reply is too large to filter. Ask for the list of agents alone.', 413);
    yield piece;
  }
}

/** The whole of a GraphQL reply that the gateway has to look into. */
export async function readReply<Data>(reply: http.IncomingMessage): Promise<{ data?: Data | null }> {
  try {
    return { ...(JSON.parse(String(await buffer(limited(reply)))) as object) };
  } catch (error) {
    if (error instanceof Refused) throw error;
    if (reply.complete && reply.statusCode === 200) throw wrongAddress('the answer is not JSON');
    throw unreadable(reply);
  }
}

/** Aborted when the caller's connection closes. */
export function whileConnected({ env: { outgoing } }: GatewayContext): AbortSignal {
  const controller = new AbortController();
  if (outgoing.closed) controller.abort();
  outgoing.once('close', () => outgoing.writableFinished || controller.abort());
  return controller.signal;
}

/** Streams OAP's reply to the caller. If either side breaks off, so does the other: a cut reply never looks whole. */
export async function relay(
  context: GatewayContext,
  reply: http.IncomingMessage,
  body: AsyncIterable<unknown> | Buffer[] = reply,
): Promise<Response> {
  const { outgoing } = context.env;
  const compresses = !reply.headers['content-encoding'] && acceptsGzip(context);
  const passed = PASSED_HEADERS.flatMap((name) => (reply.headers[name] ? [[name, reply.headers[name]] as const] : []));
  outgoing.writeHead(reply.statusCode ?? 502, {
    ...Object.fromEntries([...context.res.headers, ...passed]),
    ...(compresses && { 'content-encoding': 'gzip' }),
  });
  reply.on('data', noteSpentBuffer);
  // Flushing each piece lets the first steps be drawn while the rest is on its way.
  const compress = () => createGzip({ level: constants.Z_BEST_SPEED, flush: constants.Z_SYNC_FLUSH });
  await (compresses ? pipeline(body, compress(), outgoing) : pipeline(body, outgoing)).catch(() => {});
  return RESPONSE_ALREADY_SENT;
}
