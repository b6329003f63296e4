// Requests to OAP. They use Node's own client, because `fetch` would inflate what OAP has already compressed.
import * as http from 'node:http';
import * as https from 'node:https';
import { getHeapStatistics } from 'node:v8';
import { toRequest, type Question } from '../../oap/question.js';
import { Refused } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';
import { connectionFailure, isMissingRoute, replyFailure, unreadable, wrongAddress } from './failures.js';

/** How long OAP may send nothing. It allows itself 120 seconds to build a conversation document. */
const SILENCE_TIMEOUT_MS = 180_000;
/** The largest reply to read into memory. Parsing it and writing it out again takes several times its size. */
const MAX_BUFFERED_BYTES = getHeapStatistics().heap_size_limit / 16;
const PASSED_HEADERS = ['content-type', 'content-encoding', 'retry-after'];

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

export interface WholeReply {
  status: number;
  /** Those that may be passed on. */
  headers: Record<string, string>;
  bytes: Buffer;
}

/** OAP's own error for a document or stored files, such as a 404. Callers get it as it is. */
export class OapError extends Error {
  readonly status: number;

  constructor(readonly reply: WholeReply) {
    super(`OAP answered ${reply.status}.`);
    this.status = reply.status;
  }
}

export async function readWhole(reply: http.IncomingMessage, maxBytes = MAX_BUFFERED_BYTES): Promise<WholeReply> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of reply as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > maxBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw unreadable(reply);
  }
  if (bytes > maxBytes) throw new Refused('query', 'The reply is too large. Ask for less at once.', 413);
  const headers = Object.entries(reply.headers).filter(([name]) => PASSED_HEADERS.includes(name)) as [string, string][];
  return { status: reply.statusCode ?? 502, headers: Object.fromEntries(headers), bytes: Buffer.concat(chunks) };
}

/** Reads and parses a whole GraphQL reply, for the gateway's own questions. */
export async function readReply<Data>(reply: http.IncomingMessage): Promise<{ data?: Data | null }> {
  const { status, bytes } = await readWhole(reply);
  try {
    return { ...(JSON.parse(String(bytes)) as object) };
  } catch {
    throw status === 200 ? wrongAddress('the answer is not JSON') : unreadable(reply);
  }
}
