import { foldName } from '../text/fold-text.js';
import { str, type Phrase } from '../text/locale.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../time/zone.js';
import { excerpt, WidgetError } from '../widget-error.js';

const MIN_REFRESH_MS = SECOND_MS;
/** Timers overflow a little past 24 days. */
const MAX_REFRESH_MS = 7 * DAY_MS;
const UNIT_MS: Record<string, number> = { s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

/** The error for a value that cannot be read. `forms` lists what the attribute takes. */
export function badInput(attribute: string, value: string, forms: string | Phrase): WidgetError {
  const shown = excerpt(value);
  return new WidgetError('bad-input', (locale) => {
    const accepted = typeof forms === 'string' ? forms : forms(locale);
    return locale.msg(str`${attribute}="${shown}" cannot be read. It takes: ${accepted}.`);
  });
}

/** A name or id, exactly as given. A host's template variable that was never filled in is an error. */
export function parseName(attribute: string, value: string): string {
  if (!/\$\{[\w.:]+\}/.test(value)) return value;
  throw badInput(attribute, value, ({ msg }) =>
    msg('an exact value, not a template variable that was never filled in'),
  );
}

/** One of `keywords`, in any case and spacing. An empty value gives the first, which is the default. */
export function parseKeyword<T extends string>(
  attribute: string,
  value: string | null | undefined,
  keywords: readonly T[],
): T {
  const typed = foldName(String(value ?? ''));
  const keyword = typed ? keywords.find((keyword) => foldName(keyword) === typed) : keywords[0];
  if (keyword === undefined) throw badInput(attribute, String(value), keywords.filter(Boolean).join(', '));
  return keyword;
}

/** On when present, as in HTML, unless it says `false`: templates and frameworks write that for off. */
export function parseSwitch(value: string | null | undefined): boolean {
  return value != null && value.trim().toLowerCase() !== 'false';
}

/** Milliseconds between refreshes, or undefined for none. */
export function parseRefreshMs(value: string): number | undefined {
  const typed = value.toLowerCase().replace(/\s/g, '');
  if (/^(off|false|0[smhd]?|)$/.test(typed)) return undefined;
  const [, count, unit] =
    /^(\d+(?:\.\d+)?)(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)$/.exec(typed) ?? [];
  const refreshMs = Number(count) * UNIT_MS[unit?.[0]];
  if (refreshMs >= MIN_REFRESH_MS && refreshMs <= MAX_REFRESH_MS) return refreshMs;
  throw badInput('refresh', value, ({ msg }) => msg('off, or a time from 1s to 7d, such as 30s, 5m or 1h'));
}

const zoneNames = new Map<string, string>();

/** An IANA name, or undefined for the browser's zone. */
export function parseTimeZone(value: string): string | undefined {
  const typed = value
    .trim()
    .replace(/\s*\/\s*/g, '/')
    .replace(/\s+/g, '_');
  if (/^(browser|)$/i.test(typed)) return undefined;
  try {
    const key = typed.toLowerCase();
    const zone = zoneNames.get(key) ?? new Intl.DateTimeFormat('en', { timeZone: typed }).resolvedOptions().timeZone;
    zoneNames.set(key, zone);
    return zone;
  } catch {
    throw badInput('time-zone', value, ({ msg }) => msg('browser, utc, or an IANA name such as Europe/Berlin'));
  }
}

const baseUrl = () => (globalThis.document as Document | undefined)?.baseURI;

/** The absolute URL that `value` names on this page, if any. */
function resolveUrl(value: string): URL | undefined {
  const typed = value.trim();
  const base = baseUrl();
  // `10.0.0.5:12800` would pass as a relative path.
  if (!typed || /^[\w.-]+:\d+(\/|$)/.test(typed) || typed.includes('${') || !URL.canParse(typed, base))
    return undefined;
  return new URL(typed, base);
}

let lastEndpoint: { key: string; endpoint?: string } | undefined;

/** The endpoint as an absolute URL with no trailing `/` or `/graphql`, or undefined if it cannot be read. */
export function normalizeEndpoint(value: string): string | undefined {
  // The last result is kept: every widget update calls this, nearly always with the same value, and parsing is slow.
  const key = `${baseUrl()} ${value}`;
  if (lastEndpoint?.key !== key) {
    const url = resolveUrl(value);
    const isUsable = url && /^https?:$/.test(url.protocol) && !url.search && !hasOwnCredentials(value);
    lastEndpoint = { key, endpoint: isUsable ? url.origin + url.pathname.replace(/(\/graphql)?\/*$/, '') : undefined };
  }
  return lastEndpoint.endpoint;
}

const hasOwnCredentials = (value: string) => /^[^/]*\/\/[^/]*@/.test(value);

/** A URL may hold a password or a token, which must not reach a message. */
const withoutSecrets = (value: string) => value.replace(/[^/]*@/g, '…@').replace(/\?.*/s, '?…');

export function parseEndpoint(value: string): string {
  const endpoint = normalizeEndpoint(value);
  if (endpoint) return endpoint;
  if (!value.trim()) {
    throw new WidgetError('no-endpoint', ({ msg }) =>
      msg('Set endpoint to the address of OAP or its proxy, on this element or on an oap-scope around it.'),
    );
  }
  throw badInput('endpoint', withoutSecrets(value), ({ msg }) =>
    msg('a path such as /oap or a URL such as https://host/oap, with no password or query'),
  );
}

/** The absolute URL of a file that the page can fetch, if `value` is one. */
export function parseFileUrl(value: string): string | undefined {
  const url = resolveUrl(value);
  return url && /^(https?|blob|data):$/.test(url.protocol) && !hasOwnCredentials(value) ? url.href : undefined;
}

export function parseSrc(value: string): string {
  const url = parseFileUrl(value);
  if (url) return url;
  throw badInput('src', withoutSecrets(value), ({ msg }) => msg('the URL of a saved conversation, with no password'));
}

/** Whether `secrets` turns masking off. */
export const showsSecrets = (secrets: string) => parseKeyword('secrets', secrets, ['mask', 'show']) === 'show';
