import { getRequestListener } from '@hono/node-server';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { overHttp } from '../../demo/sample-oap/node.js';

const listenerOf = (handler) => getRequestListener(handler, { overrideGlobalObjects: false });

/** Serves a fetch-style handler on 127.0.0.1, on a free port unless one is given. */
export async function listen(handler, port = 0) {
  const server = createServer(listenerOf(handler)).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    port: server.address().port,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** A sample backend on a real socket, with the options of `createSampleOap` and `port`. */
export async function startSampleOap({ port = 0, ...options } = {}) {
  const oap = createSampleOap(options);
  const server = await listen(overHttp(oap), port);
  return { ...server, endpoint: server.url + (options.contextPath ?? ''), oap, requests: oap.requests };
}

let defaultListener;

/** Test-runner middleware: the sample backend, with its sample data, at `/oap`. */
export function serveSampleOap(context, next) {
  if (!context.path.startsWith('/oap/')) return next();
  defaultListener ??= listenerOf(overHttp(createSampleOap({ contextPath: '/oap' })));
  context.respond = false;
  return defaultListener(context.req, context.res);
}
