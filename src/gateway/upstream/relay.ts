// Passes OAP's replies on to the caller.
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';
import type { WholeReply } from './request.js';

export type GatewayContext = Context<{ Bindings: HttpBindings }>;

/** A caller that takes nothing for this long is cut off, to free the memory that is held for it. */
const STALLED_CALLER_MS = 60_000;

export const acceptsGzip = (context: Context) =>
  accepts(context, { header: 'Accept-Encoding', supports: ['gzip'], default: 'identity' }) === 'gzip';

/** Aborted when the reply has been sent, or the caller's connection closes. */
export function whileConnected({ env: { outgoing } }: GatewayContext): AbortSignal {
  const controller = new AbortController();
  if (outgoing.closed) controller.abort();
  outgoing.once('close', () => controller.abort());
  return controller.signal;
}

/** A browser sends `no-cache` for `reload()`, and for a forced reload of the page. */
export const wishOf = (context: GatewayContext) => ({
  signal: whileConnected(context),
  isReload: /\bno-cache\b/i.test(context.req.header('Cache-Control') ?? ''),
});

/** Streams a body to the caller. If either side breaks off, so does the other: a cut reply never looks whole. */
export async function send(
  context: GatewayContext,
  status: number,
  headers: Record<string, string>,
  body: AsyncIterable<Buffer> | Buffer[],
): Promise<Response> {
  const { outgoing } = context.env;
  outgoing.writeHead(status, { ...Object.fromEntries(context.res.headers), ...headers });
  outgoing.setTimeout(STALLED_CALLER_MS, () => outgoing.writableNeedDrain && outgoing.destroy());
  await pipeline(body, outgoing).catch(() => {});
  return RESPONSE_ALREADY_SENT;
}

export async function sendWhole(context: GatewayContext, { status, headers, bytes }: WholeReply): Promise<Response> {
  if (headers['content-encoding'] || !acceptsGzip(context)) return send(context, status, headers, [bytes]);
  const gzipped = await promisify(gzip)(bytes, { level: constants.Z_BEST_SPEED });
  return send(context, status, { ...headers, 'content-encoding': 'gzip' }, [gzipped]);
}
