// Passes OAP's replies on to the caller.
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import { noteSpentBuffer } from './spent-buffers.js';

export type GatewayContext = Context<{ Bindings: HttpBindings }>;

const PASSED_HEADERS = ['content-type', 'content-encoding', 'retry-after'];

export const acceptsGzip = (context: Context) =>
  accepts(context, { header: 'Accept-Encoding', supports: ['gzip'], default: 'identity' }) === 'gzip';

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
  reply: IncomingMessage,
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
  // Flushing each chunk lets the first steps be drawn while the rest is on its way.
  const compress = () => createGzip({ level: constants.Z_BEST_SPEED, flush: constants.Z_SYNC_FLUSH });
  await (compresses ? pipeline(body, compress(), outgoing) : pipeline(body, outgoing)).catch(() => {});
  return RESPONSE_ALREADY_SENT;
}
