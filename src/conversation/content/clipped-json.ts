import { Allow, parse as parsePartial } from 'partial-json';
import { parseJson } from './json-value.js';

export interface ClippedJson {
  value: unknown;
  /** The text stops before the value does. A string that it stops in ends with `CUT_MARK`. */
  cut: boolean;
}

export const CUT_MARK = '…';

/** Previews are far shorter, and stored parts are never cut. */
const MAX_CUT_LENGTH = 65_536;

const STRING_START = String.raw`"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*`;
const TOKEN = new RegExp(
  String.raw`\s*(${STRING_START}"|[[\]{}:,]|(?:true|false|null|-?\d[\d.eE+-]*)(?=[\s,\]}]))`,
  'gy',
);
const CUT_STRING = String.raw`(${STRING_START})(?:\\(?:u[\da-fA-F]{0,3})?)?`;
const CUT_TOKEN = new RegExp(String.raw`^\s*(?:${CUT_STRING}|[\d.eE+-]*|t(?:ru?e?)?|f(?:al?s?e?)?|n(?:ul?l?)?)$`);
const HALF_A_PAIR = /(?<!\\)((?:\\\\)*)(?:\\u[dD][89abAB]..|[\ud800-\udbff])$/;

/** A number that a double would round is kept as text. */
const keepDigits = (token: string) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);

/** partial-json would assign this key, and so lose it. A word joiner makes it an ordinary key that looks the same. */
const keepProtoKey = (token: string, index: number, tokens: string[]) =>
  token === '"__proto__"' && tokens[index + 1] === ':' ? '"__proto__\u2060"' : token;

/**
 * Reads a JSON object or array that may have been cut anywhere. A number or keyword at the cut is left out, since
 * `12` may have been `1200`. Gives undefined for other text, such as `[INFO] done`, which should be shown as it is.
 */
export function readClippedJson(text: string): ClippedJson | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const whole = parseJson(text);
  if (text.length > MAX_CUT_LENGTH || (whole && !/\d{16}/.test(text))) {
    return whole ? { value: whole, cut: false } : undefined;
  }

  // partial-json drops whatever follows a syntax error, so it is given only checked tokens.
  const matches = [...text.matchAll(TOKEN)];
  const tokens = matches.map(([, token]) => keepDigits(token));
  if (whole) return { value: JSON.parse(tokens.join('')), cut: false };
  const tail = CUT_TOKEN.exec(text.slice(matches.reduce((length, [match]) => length + match.length, 0)));
  if (!tail || closesItself(tokens)) return undefined;
  const cutString = tail[1] ? tail[1].replace(HALF_A_PAIR, '$1') + CUT_MARK : '';
  const value: unknown = parsePartial(tokens.map(keepProtoKey).join('') + cutString, Allow.ALL);
  return Object.keys(value as object).length > 0 ? { value, cut: true } : undefined;
}

/** Text that closes its first bracket and still is not JSON was not cut: it is JSON lines, say. */
function closesItself(tokens: string[]): boolean {
  let depth = 0;
  return tokens.some((token) => {
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    return depth === 0;
  });
}
