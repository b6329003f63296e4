// Everything below /share/. It is reached without a login, so a token is all that stands for the caller.
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { isAllAgents } from '../../oap/server.js';
import { problem } from '../access/refusal.js';
import { widgetFiles } from '../routes/widget-files.js';
import { OapStore } from '../store/store.js';
import { isServed } from '../upstream/agents.js';
import { whileConnected } from '../upstream/relay.js';
import { OapError } from '../upstream/request.js';
import { LinkedConversations } from './conversations.js';
import { dataRoutes, plain, type LinkEnv } from './data-routes.js';
import { LinkFault } from './link-fault.js';
import { readLink } from './link.js';
import { faultPage, linkPage } from './page.js';
import { faultPicture, linkPictures } from './pictures.js';
import type { Sharing } from './settings.js';
import { openToken } from './token.js';

/**
 * Rewrites the gateway's reply to a failure, which has been logged by then, for a link's reader. The gateway's own
 * messages are for its operator, and can name OAP's address or other agents.
 */
const explainFailures: MiddlewareHandler = async (context, next) => {
  await next();
  const { error, req } = context;
  if (!error || error instanceof OapError) return;
  const status = context.res.status as ContentfulStatusCode;
  const fallback = status < 500 ? 'This link does not reach that.' : 'The data cannot be read now. Try again later.';
  const message = error instanceof LinkFault ? error.message : fallback;
  // The new reply inherits the old one's headers, and these two describe its body.
  for (const name of ['Content-Encoding', 'ETag']) context.header(name, undefined);
  const explained = req.path.endsWith('/embed') ? faultPage(context, message, status) : faultPicture(context, message);
  context.res = (await explained) ?? problem(context, status, message);
};

function linkGuard(conversations: LinkedConversations, sharing?: Sharing): MiddlewareHandler<LinkEnv> {
  const { settings } = conversations.store;
  return async (context: Context<LinkEnv>, next) => {
    if (!sharing) throw new LinkFault('Share links are off. The gateway needs OAP_WIDGETS_SHARE_SECRET.', 403);
    const link = readLink(await openToken(context.req.param('token')!, sharing.key));
    if (!isAllAgents(link.service) && !isServed(settings, link.service))
      throw new LinkFault('The gateway does not serve this link’s agent. See --service.', 403);
    if (link.conversation && !settings.allowConversations)
      throw new LinkFault('Conversations are off. The gateway needs --allow-conversations.', 403);
    context.set('link', await conversations.locate(link, whileConnected(plain(context))));
    return next();
  };
}

/** @param sharing Undefined if links are off, which each then says. */
export function shareRoutes(store: OapStore, sharing?: Sharing): Hono<LinkEnv> {
  // Links are always masked, so with --reveal-secrets they share nothing with the other readers.
  const masked = store.settings.masker ? store : new OapStore({ ...store.settings, masker: sharing?.masker });
  const conversations = new LinkedConversations(masked);
  return new Hono<LinkEnv>()
    .use('/share/*', (context, next) => {
      context.res.headers.set('Referrer-Policy', 'no-referrer');
      context.res.headers.set('X-Robots-Tag', 'noindex');
      return next();
    })
    .route('/', widgetFiles('/share/widgets'))
    .get('/share/widgets/*', (context) => context.notFound())
    .use('/share/:token/*', explainFailures, linkGuard(conversations, sharing))
    .get('/share/:token/embed', (context) => linkPage(context, conversations))
    .route('/share/:token', linkPictures(masked))
    .route('/share/:token', dataRoutes(conversations));
}
