// What a link's page reads: OAP's routes, held to the link's bounds, or else its excerpt alone.
import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { SPEND_PATH } from '../../conversation/ledger/gateway-routes.js';
import { dataHeaders } from '../access/guards.js';
import { LEDGER_PATH, ledgerRoutes } from '../ledger/routes.js';
import { storeSource } from '../ledger/store-source.js';
import { CONVERSATION_PATH, conversationRoute } from '../routes/conversation.js';
import { answerQuery, queryLimit } from '../routes/graphql.js';
import { inflate } from '../store/store.js';
import { acceptsGzip, send, type GatewayContext } from '../upstream/relay.js';
import type { LinkedConversations } from './conversations.js';
import { outsideLink } from './link-fault.js';
import { linkQuery } from './link-query.js';
import type { Link } from './link.js';

export const EXCERPT_FILE = 'excerpt.json';

export interface LinkEnv {
  Bindings: HttpBindings;
  Variables: { link: Link };
}

/** The helpers that all routes share know nothing of a link's variables. */
export const plain = (context: Context<LinkEnv>) => context as unknown as GatewayContext;

/** The timeline reads no stored file, and the transcript no prompt. */
const showsFile = (tag: string, kind: string) =>
  tag !== 'conversation-timeline' && (kind !== 'provider_body' || tag !== 'conversation-transcript');

/** Lets a request through only if it names the link's own conversation, each parameter once. */
function conversationGuard(conversations: LinkedConversations): MiddlewareHandler<LinkEnv> {
  return async ({ req, var: { link } }, next) => {
    const { conversation: address, tag } = link;
    const given = new URL(req.url).searchParams;
    const single = (name: string, absent = '') => (given.getAll(name).length > 1 ? '' : (given.get(name) ?? absent));
    const isOwn =
      address &&
      req.param('id') === address.conversation &&
      single('service') === address.service &&
      single('instance') === address.instance &&
      single('coldStage', 'false') === String(address.coldStage);
    if (!isOwn) throw outsideLink();
    if (req.param('route') === 'files') {
      const kinds = await conversations.kindsOf(address, single('session'), given.getAll('seq'));
      if (!kinds?.length || !kinds.every((kind) => showsFile(tag, kind))) throw outsideLink();
    }
    return next();
  };
}

/** OAP's routes would give an excerpt's reader the whole conversation. */
const refuseExcerpts: MiddlewareHandler<LinkEnv> = (context, next) =>
  context.var.link.excerpt ? Promise.reject(outsideLink()) : next();

export function dataRoutes(conversations: LinkedConversations): Hono<LinkEnv> {
  const { store } = conversations;
  const guard = conversationGuard(conversations);
  const sendConversation = conversationRoute(store, false);
  const oap = new Hono<LinkEnv>()
    .use(dataHeaders, refuseExcerpts)
    .use(SPEND_PATH, () => Promise.reject(outsideLink()))
    .use(LEDGER_PATH, guard)
    .route('/', ledgerRoutes(storeSource(store)))
    .post('/graphql', queryLimit, (context) => answerQuery(plain(context), linkQuery(context.var.link, store)))
    .get(CONVERSATION_PATH, guard, (context) => sendConversation(plain(context)));

  return new Hono<LinkEnv>().route('/oap', oap).get(`/${EXCERPT_FILE}`, dataHeaders, async (context) => {
    const { link } = context.var;
    if (!link.excerpt || context.req.method !== 'GET') throw outsideLink();
    const gzipped = [await conversations.excerpt(link)];
    const headers = { 'content-type': 'application/json' };
    return acceptsGzip(context)
      ? send(plain(context), 200, { ...headers, 'content-encoding': 'gzip' }, gzipped)
      : send(plain(context), 200, headers, inflate(gzipped));
  });
}
