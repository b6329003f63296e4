import { validateHeaderName, validateHeaderValue } from 'node:http';
import { normalizeEndpoint } from '../../inputs/parse.js';
import { Masker } from '../../text/masking/masker.js';
import { UsageError, wholeNumber, type Flag } from './flags.js';

export const GATEWAY_FLAGS = {
  oap: { value: 'URL', help: "OAP's HTTP port, such as http://oap:12800." },
  host: { value: 'ADDRESS', help: 'The address to listen on. Default 127.0.0.1.' },
  port: { value: 'N', help: 'The port to listen on; 0 picks a free one.' },
  'allow-conversations': { help: 'Serve conversations. Secrets of known shapes are masked.' },
  mask: { value: 'REGEX', repeats: true, help: 'Also mask all that this matches.' },
  'reveal-secrets': { help: 'Pass conversations on unmasked.' },
  service: { value: 'NAME', repeats: true, help: 'Serve only this agent.' },
  'allow-origin': { value: 'ORIGIN', repeats: true, help: 'Let pages on this origin call /oap.' },
  'allow-frame': { value: 'ORIGIN', repeats: true, help: 'Let pages on this origin frame /embed.' },
  'allow-host': {
    value: 'NAME',
    repeats: true,
    help: 'Answer under this host name. Addresses and localhost need no listing.',
  },
  'oap-header': { value: '"NAME: VALUE"', repeats: true, help: 'Send this header to OAP.' },
  'cache-mb': { value: 'N', help: 'Memory for shared replies. Default 256; 0 keeps none.' },
  'max-builds': { value: 'N', help: 'How many documents OAP is asked to build at once. Default 3.' },
  help: { help: 'Show this text.' },
} satisfies Record<string, Flag>;

/** Who may reach the gateway, and how. */
export interface Access {
  host: string;
  port: number;
  allowOrigins: string[];
  allowFrames: string[];
  allowHosts: string[];
}

/** Which OAP the gateway reads, and what it serves from it. */
export interface OapSettings {
  /** With no trailing slash. */
  oapUrl: string;
  oapHeaders: Record<string, string>;
  allowConversations: boolean;
  /** Undefined with `--reveal-secrets`. */
  masker?: Masker;
  /** Empty for all agents. */
  services: string[];
  cacheBytes: number;
  maxBuilds: number;
}

export type FlagValues = Record<keyof typeof GATEWAY_FLAGS, string[]>;

const splitLists = (values: string[]) => values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean);

function parseOrigin(flag: string, text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && /^[\w.:[\]-]+$/.test(url.host))
    return url.origin;
  const reason = text.toLowerCase() === 'null' ? ' Any site can give itself the origin "null".' : '';
  throw new UsageError(
    `--${flag} takes one exact origin with no path, such as https://wiki.example.com, not "${text}".${reason}`,
  );
}

/** The host name in a `Host` header or a flag, without its port. */
export function hostNameOf(text: string): string | undefined {
  const url = text.includes('://') ? text : `http://${text}`;
  return URL.canParse(url) && !/[@*]/.test(text) ? new URL(url).hostname : undefined;
}

function parseHostName(text: string): string {
  const name = hostNameOf(text);
  if (!name) throw new UsageError(`--allow-host takes one host name, such as widgets.example.com, not "${text}".`);
  return name;
}

function parseHeader(text: string): [string, string] {
  const [, name = '', value = ''] = /^\s*([^:]*?)\s*:\s*(.*?)\s*$/s.exec(text) ?? [];
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  } catch {
    // The text is probably a secret, so it is not repeated.
    throw new UsageError('--oap-header takes a name, a colon and a value, such as "Authorization: Bearer …".');
  }
  if (!value) throw new UsageError('--oap-header has a name but no value.');
  return [name.toLowerCase(), value];
}

/** Takes a pattern alone, or as it is written in JavaScript (`/key-\d+/i`), or with a leading `(?i)`. */
function parseMask(text: string): RegExp {
  const literal = /^\/(.+)\/([gimsu]*)$/s.exec(text);
  const ignoresCase = text.startsWith('(?i)');
  const [source, flags] = literal ? literal.slice(1) : ignoresCase ? [text.slice('(?i)'.length), 'i'] : [text, ''];
  let pattern: RegExp;
  try {
    pattern = new RegExp(source, /\\p\{/i.test(source) && !flags.includes('u') ? `${flags}u` : flags);
  } catch (error) {
    // The pattern may be a secret itself, so it is not repeated.
    const reason = (error as Error).message.split(': ').at(-1);
    throw new UsageError(`--mask takes a JavaScript regular expression. One cannot be read: ${reason}.`);
  }
  if (pattern.test('')) throw new UsageError('A --mask matches empty text. Use + in place of *.');
  return pattern;
}

export const maskerOf = (values: FlagValues) => new Masker(values.mask.map(parseMask));

function readMasker(values: FlagValues, servesLinks: boolean): Masker | undefined {
  if (values['reveal-secrets'].length === 0) return maskerOf(values);
  if (values.mask.length > 0 && !servesLinks)
    throw new UsageError('--mask has no effect with --reveal-secrets. Give only one of them.');
  return undefined;
}

export function readAccess(values: FlagValues, defaultPort: number): Access {
  return {
    host: values.host[0]?.replace(/^\[(.+)\]$/, '$1') ?? '127.0.0.1',
    port: values.port[0] ? wholeNumber('port', values.port[0], 65_535) : defaultPort,
    allowOrigins: splitLists(values['allow-origin']).map((text) => parseOrigin('allow-origin', text)),
    allowFrames: splitLists(values['allow-frame']).map((text) => parseOrigin('allow-frame', text)),
    allowHosts: splitLists(values['allow-host']).map(parseHostName),
  };
}

/** @param servesLinks Share links are always masked, so `--mask` then has a use beside `--reveal-secrets`. */
export function readOapSettings(values: FlagValues, servesLinks = false): OapSettings {
  const oapUrl = normalizeEndpoint(values.oap[0] ?? '');
  if (!oapUrl) {
    throw new UsageError(
      "--oap takes the URL of OAP's HTTP port, such as http://oap:12800. Give a password with --oap-header.",
    );
  }
  const maxBuilds = wholeNumber('max-builds', values['max-builds'][0] ?? '3', 100);
  if (maxBuilds === 0) throw new UsageError('--max-builds must be at least 1.');
  return {
    oapUrl,
    oapHeaders: Object.fromEntries(values['oap-header'].map(parseHeader)),
    allowConversations: values['allow-conversations'].length > 0,
    masker: readMasker(values, servesLinks),
    services: values.service,
    cacheBytes: wholeNumber('cache-mb', values['cache-mb'][0] ?? '256', 1_000_000) * 1_000_000,
    maxBuilds,
  };
}
