// `oap-agent-widgets share`, which signs a link. It asks neither the gateway nor OAP.
import { normalizeEndpoint } from '../../inputs/parse.js';
import { hasPicture } from '../../picture/tags.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, WEEK_MS } from '../../time/zone.js';
import { excerpt } from '../../widget-error.js';
import { describeFlags, readFlags, UsageError, type Flag } from '../cli/flags.js';
import { PICTURE_FORMATS } from '../pictures/reply.js';
import { LinkFault } from './link-fault.js';
import { readLink } from './link.js';
import { readShareKey, SECRET_VARIABLE } from './settings.js';
import { signToken, type LinkInputs } from './token.js';

const DEFAULT_LIFETIME = '30d';
const UNIT_MS: Record<string, number> = { s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: WEEK_MS };
const MAX_LIFETIME_DAYS = 3650;
/** Proxies refuse a request line of 8 KB, and a conversation's routes add to the token. */
const MAX_TOKEN_LENGTH = 6000;

const FLAGS = {
  base: { value: 'URL', help: 'Where readers reach the gateway, such as https://example.com/agents.' },
  expires: { value: 'TIME', help: `How long the link works, such as 12h or 52w. Default ${DEFAULT_LIFETIME}.` },
  help: { help: 'Show this text.' },
} satisfies Record<string, Flag>;

export const SHARE_USAGE = "oap-agent-widgets share --base URL [--expires 30d] 'widget=…&service=…'";

const HELP = `Usage: ${SHARE_USAGE}

Prints a link to one widget, and then any links to its pictures. Whoever has a link can open it, with no login.
The inputs are those of /embed. ${SECRET_VARIABLE} must be the gateway's own.

${describeFlags(FLAGS, 'base')}`;

function parseLifetimeMs(text: string): number {
  const [, count, unit = ''] =
    /^(\d+(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|[hH](?:ours?)?|[dD](?:ays?)?|[wW](?:eeks?)?)$/.exec(
      text,
    ) ?? [];
  const lifetimeMs = Number(count) * UNIT_MS[unit.charAt(0).toLowerCase()];
  if (lifetimeMs >= SECOND_MS && lifetimeMs <= MAX_LIFETIME_DAYS * DAY_MS) return lifetimeMs;
  throw new UsageError(
    `--expires takes a time up to ${MAX_LIFETIME_DAYS}d, such as 90m, 12h, 30d or 52w, not "${text}".`,
  );
}

/** Takes a query string, also as it is copied from a page: within the address of `/embed`, or with `&amp;`. */
function parseInputs(text: string): LinkInputs {
  const query = text
    .trim()
    .replace(/^[^=]*\?/, '')
    .replaceAll('&amp;', '&')
    // In `now+1d` and `18:00+01:00`, a plus stands for no space.
    .replace(/(?<==now|:\d\d)\+(?=\d)/g, '%2B');
  const inputs = new Map<string, string>();
  for (const [typed, value] of new URLSearchParams(query)) {
    const name = typed.trim().toLowerCase();
    if (inputs.has(name)) throw new UsageError(`${excerpt(name)} can be given only once.`);
    inputs.set(name, value);
  }
  return Object.fromEntries(inputs);
}

/** The lines that the command prints. */
export async function signLinks(args: string[], env: NodeJS.ProcessEnv): Promise<string[]> {
  const isInputs = (arg: string) => !arg.startsWith('-') && /(^|[?&;])widget=/i.test(arg.trim());
  const [query, ...others] = args.filter(isInputs);
  if (args.includes('--help')) return [HELP];
  if (!query || others.length > 0) throw new UsageError(`Give one widget's inputs, in quotes.\nUsage: ${SHARE_USAGE}`);
  const values = readFlags(
    FLAGS,
    args.filter((arg) => arg !== query),
    env,
  );
  const base = normalizeEndpoint(values.base[0] ?? '');
  if (!base)
    throw new UsageError('--base takes the URL where readers reach the gateway, such as https://example.com/agents.');
  const key = readShareKey(env);
  if (!key) throw new UsageError(`Set ${SECRET_VARIABLE} to the same secret as the gateway has.`);

  const inputs = parseInputs(query);
  let tag: string;
  try {
    tag = readLink(inputs).tag;
  } catch (error) {
    throw error instanceof LinkFault ? new UsageError(error.message) : error;
  }
  const token = await signToken(inputs, Date.now() + parseLifetimeMs(values.expires[0] ?? DEFAULT_LIFETIME), key);
  if (token.length > MAX_TOKEN_LENGTH)
    throw new UsageError(`These inputs make a token of ${token.length} characters. It can have ${MAX_TOKEN_LENGTH}.`);
  const pictures = hasPicture(tag) ? PICTURE_FORMATS.map((format) => `image.${format}`) : [];
  return ['embed', ...pictures].map((file) => `${base}/share/${token}/${file}`);
}
