// Requests to OAP. They use Node's own client, because `fetch` would inflate what OAP has already compressed.
import * as http from 'node:http';
import * as https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { getHeapStatistics } from 'node:v8';
import { toRequest, type Question } from '../../oap/question.js';
import { Refused } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';
import { connectionFailure, isMissingRoute, replyFailure, unreadable, wrongAddress } from './failures.js';

/** How long OAP may send nothing. It allows itself 120 seconds to build a conversation document. */
const SILENCE_TIMEOUT_MS = 180_000;
/** The largest reply to read into memory. Parsing it and writing it out again takes several times its size. */
const MAX_BUFFERED_BYTES = getHeapStatistics().heap_size_limit / 16;

interface UpstreamRequest {
  path: string;
  body?: string;
  gzip?: boolean;
  signal?: AbortSignal;
}

/** Sends none of the caller's headers, so cookies and credentials stay behind. */
export function askOap(settings: OapSettings, upstreamRequest: UpstreamRequest): Promise<http.IncomingMessage> {
  const { oapUrl, oapHeaders } = settings;
  const { path, body, gzip, signal } = upstreamRequest;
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
      { method: body ? 'POST' : 'GET', headers, signal, timeout: SILENCE_TIMEOUT_MS },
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
      if (code === 'ECONNRESET' && sent.reusedSocket && !isAnswered) resolve(askOap(settings, upstreamRequest));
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

/** A query can give a field a long alias, which is repeated in every row, so a small query can get a huge reply. */
async function* withSizeLimit(reply: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of reply) {
    bytes += chunk.length;
    if (bytes > MAX_BUFFERED_BYTES)
      throw new Refused('query', 'The reply is too large to filter. Ask for the list of agents alone.', 413);
    yield chunk;
  }
}

/** Reads and parses a whole GraphQL reply, for when the gateway needs its content and cannot just pass it on. */
export async function readReply<Data>(reply: http.IncomingMessage): Promise<{ data?: Data | null }> {
  try {
    return { ...(JSON.parse(String(await buffer(withSizeLimit(reply)))) as object) };
  } catch (error) {
    if (error instanceof Refused) throw error;
    if (reply.complete && reply.statusCode === 200) throw wrongAddress('the answer is not JSON');
    throw unreadable(reply);
  }
}
