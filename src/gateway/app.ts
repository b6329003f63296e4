import { createAdaptorServer, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { REFUSAL_HEADER } from '../oap/errors.js';
import { CONVERSATION_PATH, conversationRoute } from './routes/conversation.js';
import { embedRoute } from './routes/embed.js';
import { answerQuery, queryLimit } from './routes/graphql.js';
import { widgetFiles } from './routes/widget-files.js';
import { dataHeaders, hostGuard, originGuard, sharePathGuard } from './access/guards.js';
import { ledgerRoutes } from './ledger/routes.js';
import { storeSource } from './ledger/store-source.js';
import { refusalPicture } from './pictures/routes.js';
import { problem, refusalReply, Refused } from './access/refusal.js';
import type { Access } from './cli/settings.js';
import type { OapStore } from './store/store.js';
import { sendWhole } from './upstream/relay.js';
import { OapError } from './upstream/request.js';
import { UpstreamFailure } from './upstream/failures.js';

export type App = Hono<{ Bindings: HttpBindings }>;

const LOG_PERIOD_MS = 60_000;
const MAX_LOGGED_PER_PERIOD = 50;

/** Logs each line at most once a minute. Refusals are logged because a browser hides them from the page. */
function withoutRepeats(log: (line: string) => void): (line: string) => void {
  let period = { lines: new Set<string>(), startMs: -Infinity };
  return (line) => {
    if (performance.now() - period.startMs > LOG_PERIOD_MS) period = { lines: new Set(), startMs: performance.now() };
    if (period.lines.has(line) || period.lines.size >= MAX_LOGGED_PER_PERIOD) return;
    period.lines.add(line);
    log(line.replace(/\p{Cc}/gu, ' '));
  };
}

/** Routes for the part of OAP that the widgets read, and nothing else. */
export function readOnlyOap(store: OapStore): App {
  return new Hono<{ Bindings: HttpBindings }>()
    .route('/', ledgerRoutes(storeSource(store)))
    .post('/graphql', queryLimit, (context) => answerQuery(context, store.query))
    .get(CONVERSATION_PATH, conversationRoute(store));
}

/** The gateway's routes, with `oap` at `/oap`. */
export function createGateway(access: Access, oap: App, log: (line: string) => void = console.error): App {
  const app: App = new Hono();
  const report = withoutRepeats(log);
  app.onError((error, context) => {
    if (error instanceof OapError) return sendWhole(context, error.reply);
    // A caller that leaves aborts its request, which says nothing about OAP.
    const isAbandoned =
      (error instanceof UpstreamFailure || error.name === 'AbortError') && context.env.outgoing.closed;
    if (!isAbandoned) report(error instanceof Refused ? `Refused: ${error.message}` : error.message);
    if (error instanceof Refused) return refusalPicture(context, error) ?? refusalReply(context, error);
    if (!(error instanceof UpstreamFailure)) return problem(context, 500, 'The gateway failed.');
    context.header(REFUSAL_HEADER, error.fault);
    return problem(context, 502, error.message);
  });
  app.notFound((context) =>
    problem(context, 404, 'The gateway serves /widgets/, /embed, /image.svg, /image.png, /oap and /healthz.'),
  );

  // Comes before the host guard, so that a health probe works under any host name. It reveals nothing about OAP.
  app.get('/healthz', (context) => context.json({ status: 'ok' }));
  app.use(hostGuard(access), sharePathGuard, (context, next) => {
    context.res.headers.set('X-Content-Type-Options', 'nosniff');
    return next();
  });

  app.use('/oap/*', originGuard(access), dataHeaders);
  app.route('/oap', oap);

  app.get('/embed', embedRoute(access));
  app.route('/', widgetFiles('/widgets'));
  return app;
}

export interface Listening {
  url: string;
  close(): Promise<void>;
}

export async function listen(app: App, { host, port }: Pick<Access, 'host' | 'port'>): Promise<Listening> {
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  await once(server.listen(port, host), 'listening');
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
