import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { constants, createGzip } from 'node:zlib';
import type { SampleOap } from './index.js';

/** A handler for @hono/node-server. It writes to the socket itself, so that a fault breaks a real connection. */
export function overHttp(oap: SampleOap) {
  return async (request: Request, { outgoing }: HttpBindings): Promise<Response> => {
    try {
      const { status, headers, body } = await oap.fetch(request);
      // OAP compresses documents and files, and never a GraphQL reply.
      const gzips = headers.has('vary') && /\bgzip\b/.test(request.headers.get('accept-encoding') ?? '');
      outgoing.writeHead(status, { ...Object.fromEntries(headers), ...(gzips && { 'content-encoding': 'gzip' }) });
      outgoing.flushHeaders();
      const gzip = gzips ? [createGzip({ level: 1, flush: constants.Z_SYNC_FLUSH })] : [];
      await pipeline([Readable.fromWeb(body as ReadableStream), ...gzip, outgoing]);
    } catch {
      outgoing.destroy();
    }
    return RESPONSE_ALREADY_SENT;
  };
}
