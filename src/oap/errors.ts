import { str, type Phrase } from '../text/locale.js';
import { excerpt, WidgetError } from '../widget-error.js';

/** The gateway names why it refused in this header, so that no reply body ever has to be shown. */
export const REFUSAL_HEADER = 'Oap-Gateway-Refusal';
export type Refusal = 'conversations' | 'service' | 'no-service' | 'origin' | 'host' | 'query';
/** With a 502, the gateway names in the same header what is wrong between itself and OAP. */
export type SetupFault = 'oap-address' | 'oap-login' | 'oap-certificate';
/** The gateway's error for one question of a batch, so that the others can be asked again. */
export const NO_SUCH_AGENT = 'OAP has no agent with this id. Its data may have expired.';

const REFUSALS: Record<Refusal, Phrase> = {
  conversations: ({ msg }) => msg('The gateway does not serve conversations. Start it with --allow-conversations.'),
  service: ({ msg }) => msg('The gateway does not serve this agent. Add it with --service.'),
  'no-service': ({ msg }) =>
    msg(
      'OAP has none of the agents that the gateway’s --service names. Whoever runs the gateway should check its log.',
    ),
  origin: ({ msg }) => msg('The gateway does not serve pages from this origin. Add it with --allow-origin.'),
  host: ({ msg }) => msg('The gateway does not answer under this host name. Add it with --allow-host.'),
  query: ({ msg }) => msg('The gateway refused this query. Load the widgets from the same version as the gateway.'),
};

const SETUP_FAULTS: Record<SetupFault, Phrase> = {
  'oap-address': ({ msg }) =>
    msg('The gateway’s --oap does not lead to OAP. Whoever runs the gateway should check its log.'),
  'oap-login': ({ msg }) => msg('OAP does not let the gateway in. Whoever runs the gateway should check --oap-header.'),
  'oap-certificate': ({ msg }) =>
    msg('The gateway does not trust OAP’s certificate. Whoever runs the gateway should check its log.'),
};

const TRANSIENT = { transient: true };

/** A URL's query string can hold a token, so messages name only the host and path. */
function hostAndPath(url: string): string {
  const { host, pathname } = new URL(url);
  return excerpt(host + pathname);
}

/** A browser does not say why a fetch failed, so this names the causes that fit. */
export function unreachable(url: string): WidgetError {
  const { origin, protocol, hostname } = new URL(url);
  const where = hostAndPath(url);
  const page = globalThis.location as Location | undefined;
  if (page?.protocol === 'https:' && protocol === 'http:' && !/^(localhost|127\.|\[::1\])/.test(hostname)) {
    return new WidgetError('unreachable', ({ msg }) =>
      msg(str`This https page may not call http://${where} (mixed content). Use an https proxy for it.`),
    );
  }
  const describe: Phrase =
    page?.origin === origin
      ? ({ msg }) => msg(str`Cannot reach ${where}. Check the network, and that the server is running.`)
      : ({ msg }) =>
          msg(
            str`Cannot reach ${where}. It may be down, or blocked by CORS or mixed content rules: OAP sends no CORS headers, so use a proxy on this page’s origin, or the gateway with --allow-origin.`,
          );
  return new WidgetError('unreachable', describe, TRANSIENT);
}

export function timedOut(seconds: number): WidgetError {
  return new WidgetError('timeout', ({ msg }) =>
    msg(str`No answer came within ${seconds} seconds. Check that OAP and its storage are healthy, then try again.`),
  );
}

export function retryAfterMs(headers: Headers): number | undefined {
  const text = headers.get('Retry-After') ?? '';
  const waitMs = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return waitMs > 0 ? waitMs : undefined;
}

/** The error for a reply whose status is not a success. */
export function httpError({ status, headers }: Pick<Response, 'status' | 'headers'>, url: string): WidgetError {
  const refusal = headers.get(REFUSAL_HEADER) ?? '';
  if (Object.hasOwn(REFUSALS, refusal)) return new WidgetError('refused', REFUSALS[refusal as Refusal]);
  if (Object.hasOwn(SETUP_FAULTS, refusal))
    return new WidgetError('bad-gateway', SETUP_FAULTS[refusal as SetupFault], TRANSIENT);

  const where = hostAndPath(url);
  const retryLater = { transient: true, retryAfterMs: retryAfterMs(headers) };
  switch (status) {
    case 401:
      return new WidgetError('unauthorized', ({ msg }) => msg('You are not signed in (401). Sign in, then try again.'));
    case 403:
      return new WidgetError('forbidden', ({ msg }) =>
        msg('Access was denied (403). Ask for access, or check what the proxy allows.'),
      );
    case 404:
      return new WidgetError('not-found', ({ msg }) => msg(str`Nothing is at ${where} (404). Check the address.`));
    case 429:
      return new WidgetError('rate-limited', ({ msg }) => msg('Too many requests (429). Wait a moment.'), retryLater);
    case 502:
    case 504:
      return new WidgetError(
        'bad-gateway',
        ({ msg }) => msg(str`The proxy got no answer from OAP (${status}). Check that OAP is running.`),
        retryLater,
      );
    case 503:
      return new WidgetError(
        'unavailable',
        ({ msg }) => msg('OAP is busy or ran out of time (503). Try again in a moment.'),
        retryLater,
      );
  }
  return status >= 500
    ? new WidgetError('server-error', ({ msg }) => msg(str`The server failed (${status}). Check its log.`), retryLater)
    : new WidgetError('bad-request', ({ msg }) =>
        msg(str`${where} refused the request (${status}). Check the address, and what the proxy allows.`),
      );
}

export function loginPage(): WidgetError {
  return new WidgetError('login-page', ({ msg }) =>
    msg('A web page came back in place of data, probably a login page. Sign in or check endpoint, then try again.'),
  );
}

export function notOap(): WidgetError {
  return new WidgetError(
    'bad-reply',
    ({ msg }) =>
      msg('The reply was cut off or is not from OAP. Try again, and check that endpoint leads to its HTTP port.'),
    TRANSIENT,
  );
}

export function tooOld(version: string | null): WidgetError {
  const name = /^\d+(\.\d+)*/.exec(version ?? '')?.[0];
  return new WidgetError('old-oap', ({ msg }) =>
    name
      ? msg(str`This is OAP ${name}, which has no AI agent layer. Upgrade it to 11.1 or later.`)
      : msg('This OAP has no AI agent layer. Upgrade it to 11.1 or later.'),
  );
}

export function rejectedQuery(): WidgetError {
  return new WidgetError('rejected-query', ({ msg }) =>
    msg('OAP did not accept the query. Check that it is release 11.1 or later.'),
  );
}

/**
 * The error for a message in GraphQL's `errors` or an expression's `error`. OAP's text only selects one of our
 * messages, and is never shown.
 */
export function failedQuery(oapMessage: string): WidgetError {
  if (oapMessage === NO_SUCH_AGENT) {
    return new WidgetError('unknown-agent', ({ msg }) =>
      msg('OAP no longer has this agent. Its data may have expired.'),
    );
  }
  if (/does not exist/.test(oapMessage)) {
    return new WidgetError('unknown-metric', ({ msg }) =>
      msg('This OAP does not know the metric. Check that its ai-agent rules are enabled.'),
    );
  }
  if (/Duration|Illegal instant|Invalid format|Cannot parse/i.test(oapMessage)) {
    return new WidgetError('bad-duration', ({ msg }) => msg('OAP did not accept this time range. Choose another.'));
  }
  return new WidgetError(
    'query-failed',
    ({ msg }) => msg('OAP could not read this from its storage. Try again, and check its log.'),
    TRANSIENT,
  );
}
