import { Hono, type Context } from 'hono';
import { compress } from 'hono/compress';
import { etag } from 'hono/etag';
import { LRUCache } from 'lru-cache';
import type { OapClient } from '../../oap/client.js';
import { hasPicture } from '../../picture/tags.js';
import { WidgetError } from '../../widget-error.js';
import { failureReply, PICTURE_FORMATS, pictureReply } from '../pictures/reply.js';
import { localClient } from '../store/local-client.js';
import type { OapStore } from '../store/store.js';
import { whileConnected } from '../upstream/relay.js';
import { plain, type LinkEnv } from './data-routes.js';
import { LinkFault } from './link-fault.js';
import { linkQuery } from './link-query.js';
import { checkAgent } from './missing-agent.js';
import { freeInputs } from './page.js';

const MAX_CLIENTS = 500;

/** Undefined unless a picture was asked for. */
export function faultPicture(context: Context, message: string): Promise<Response> | undefined {
  const format = PICTURE_FORMATS.find((each) => context.req.path.endsWith(`/image.${each}`));
  const error = new WidgetError('refused', () => message);
  return format && failureReply(context, error, new URLSearchParams(freeInputs(context)), format);
}

export function linkPictures(store: OapStore): Hono<LinkEnv> {
  // Each reads through its link's bounds, so that not even an error's suggestions name another agent.
  const clients = new LRUCache<string, OapClient>({ max: MAX_CLIENTS });
  const app = new Hono<LinkEnv>();
  for (const format of PICTURE_FORMATS) {
    app.get(`/image.${format}`, compress(), etag(), async (context) => {
      const { link } = context.var;
      if (!hasPicture(link.tag)) throw new LinkFault(`${link.tag} has no picture.`);
      await checkAgent(link, store, whileConnected(plain(context)));
      const token = context.req.param('token')!;
      const client = clients.get(token) ?? localClient(linkQuery(link, store));
      clients.set(token, client);
      const parameters = new URLSearchParams({ ...link.inputs, ...freeInputs(context), widget: link.tag });
      return pictureReply(context, client, parameters, format);
    });
  }
  return app;
}
