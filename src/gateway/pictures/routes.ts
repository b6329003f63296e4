import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { compress } from 'hono/compress';
import { etag } from 'hono/etag';
import type { OapClient } from '../../oap/client.js';
import { excerpt, WidgetError } from '../../widget-error.js';
import { isOwnOrigin, listsOrigin } from '../access/guards.js';
import { Refused } from '../access/refusal.js';
import type { Access } from '../cli/settings.js';
import { failureReply, PICTURE_ERROR_HEADER, pictureReply, PICTURE_FORMATS } from './reply.js';

const parametersOf = (context: Context) => new URL(context.req.url).searchParams;

/** The origin of the page that shows the picture, `null` if it does not say, and undefined if there is no page. */
function pageOrigin(headers: Headers): string | undefined {
  // Plain http gets no Sec-Fetch headers. There, a reader who follows a link to the picture asks for HTML first.
  const destination = headers.get('Sec-Fetch-Dest') ?? (headers.get('Accept')?.startsWith('text/html') && 'document');
  if (destination === 'document') return undefined;
  const page = headers.get('Origin') ?? headers.get('Referer');
  if (page) return URL.canParse(page) ? new URL(page).origin : 'null';
  return /-site$/.test(headers.get('Sec-Fetch-Site') ?? '') ? 'null' : undefined;
}

/** An `<img>` sends no `Origin`, so unlike `originGuard` this goes by the referrer too. */
function pictureGuard({ allowOrigins }: Access): MiddlewareHandler {
  return async (context, next) => {
    const { headers } = context.req.raw;
    const origin = pageOrigin(headers);
    const isListed = origin !== undefined && listsOrigin(allowOrigins, origin);
    if (origin !== undefined && !isListed && !isOwnOrigin(origin, headers)) {
      const hint =
        origin === 'null'
          ? 'It sends no referrer, so it needs a share link.'
          : `Add --allow-origin ${excerpt(origin)}.`;
      throw new Refused('origin', `The gateway does not serve pictures to this page. ${hint}`);
    }
    await next();
    context.header('Vary', 'Origin, Referer, Accept-Encoding');
    // Over plain http, a page that hides its referrer looks like no page at all. The browser then enforces this.
    context.header('Cross-Origin-Resource-Policy', isListed ? 'cross-origin' : 'same-origin');
    if (!isListed) return;
    context.header('Access-Control-Allow-Origin', origin);
    context.header('Access-Control-Allow-Credentials', 'true');
    context.header('Access-Control-Expose-Headers', PICTURE_ERROR_HEADER);
  };
}

/** A guard's refusal as a picture, if one was asked for. It holds no data, so any page may show it. */
export function refusalPicture(context: Context, { message, status, kind }: Refused): Promise<Response> | undefined {
  const format = PICTURE_FORMATS.find((each) => context.req.path === `/image.${each}`);
  if (!format || kind === 'busy') return undefined;
  context.status(status);
  return failureReply(context, new WidgetError('refused', () => message), parametersOf(context), format);
}

/** `/image.svg` and `/image.png`. */
export function pictureRoutes(access: Access, client: OapClient): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  for (const format of PICTURE_FORMATS) {
    app.get(`/image.${format}`, pictureGuard(access), compress(), etag(), (context) =>
      pictureReply(context, client, parametersOf(context), format),
    );
  }
  return app;
}
