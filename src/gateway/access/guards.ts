import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { isIP } from 'node:net';
import { REFUSAL_HEADER } from '../../oap/errors.js';
import { LEDGER_HEADER } from '../../oap/http.js';
import { excerpt } from '../../widget-error.js';
import { Refused } from './refusal.js';
import { hostNameOf, type Access } from '../cli/settings.js';

export const isLoopback = (host: string) => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);

/**
 * Refuses unlisted host names, against DNS rebinding: a hostile site can point its own name at the gateway and read the
 * replies. An IP address cannot be rebound, so any is accepted.
 */
export function hostGuard({ host, allowHosts }: Access): MiddlewareHandler {
  const names = ['localhost', hostNameOf(host), ...allowHosts];
  return (context, next) => {
    const name = hostNameOf(context.req.header('Host') ?? '') ?? '';
    if (names.includes(name) || isIP(name.replace(/^\[|\]$/g, ''))) return next();
    throw new Refused('host', `The gateway does not answer under this host name. Add --allow-host ${excerpt(name)}.`);
  };
}

/** Whether `url`, an origin or a referrer, is the gateway's own, also behind a proxy that rewrites `Host`. */
export function isOwnOrigin(url: string, headers: Headers): boolean {
  const site = headers.get('Sec-Fetch-Site');
  if (site) return site === 'same-origin';
  // Plain http gets no Sec-Fetch headers. A page cannot set X-Forwarded-Host without a preflight, which is refused.
  const own = [headers.get('Host'), headers.get('X-Forwarded-Host')?.split(',')[0].trim()];
  return URL.canParse(url) && own.includes(new URL(url).host);
}

/** An entry that ends in `:*` stands for every port. No flag takes one: only the demo adds them, for its sample data. */
export const listsOrigin = (listed: string[], origin: string) =>
  listed.includes(origin) || listed.includes(`${origin.replace(/:\d+$/, '')}:*`);

/** Refuses pages on other origins before anything reaches OAP, and gives the listed ones their CORS headers. */
export function originGuard({ allowOrigins }: Access): MiddlewareHandler {
  return async (context, next) => {
    const { headers, method } = context.req.raw;
    const origin = headers.get('Origin');
    const isListed = origin !== null && listsOrigin(allowOrigins, origin);
    // An image or a script tag sends no Origin.
    const isFromPage = origin !== null || /-site$/.test(headers.get('Sec-Fetch-Site') ?? '');
    const replyHeaders = context.res.headers;
    replyHeaders.set('Vary', 'Origin, Accept-Encoding');
    if (!isListed) {
      if (!isFromPage || (origin !== 'null' && isOwnOrigin(origin ?? '', headers))) return next();
      const hint =
        origin && origin !== 'null'
          ? `Add --allow-origin ${excerpt(origin)}.`
          : 'It has none that --allow-origin could list.';
      throw new Refused('origin', `The gateway does not serve this page's origin. ${hint}`);
    }

    replyHeaders.set('Access-Control-Allow-Origin', origin);
    // Lets cookies reach a login proxy in front of the gateway. The gateway never passes them on to OAP.
    replyHeaders.set('Access-Control-Allow-Credentials', 'true');
    replyHeaders.set('Access-Control-Expose-Headers', `${REFUSAL_HEADER}, ${LEDGER_HEADER}, Retry-After`);
    if (method !== 'OPTIONS') return next();
    replyHeaders.set('Access-Control-Allow-Methods', 'GET, POST');
    replyHeaders.set('Access-Control-Allow-Headers', headers.get('Access-Control-Request-Headers') ?? 'content-type');
    replyHeaders.set('Access-Control-Max-Age', '600');
    return context.body(null, 204);
  };
}

/**
 * A proxy lets `/share/` past its login. It may see no way out in a path such as `/share/..\oap`, which the URL parser
 * here resolves to `/oap`.
 */
export const sharePathGuard: MiddlewareHandler = ({ env, req }, next) => {
  if (!(env as HttpBindings | undefined)?.incoming.url?.startsWith('/share/') || req.path.startsWith('/share/'))
    return next();
  throw new Refused('query', 'A path that starts with /share/ cannot lead out of it.', 400);
};

/** For replies that hold OAP's data. */
export const dataHeaders: MiddlewareHandler = (context, next) => {
  context.res.headers.set('Cache-Control', 'no-store');
  // Whatever OAP sends can never run as a page on this origin.
  context.res.headers.set('Content-Security-Policy', "sandbox; default-src 'none'; frame-ancestors 'none'");
  return next();
};
