import { Allow, parse as parsePartial } from 'partial-json';
import { CUT_MARK, startsLikeJson, tokenizeJson } from './json-tokens.js';
import { parseJson } from './json-value.js';

export interface ClippedJson {
  value: unknown;
  /** The text stops before the value does. A string that it stops in ends with `CUT_MARK`. */
  cut: boolean;
}

const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

/** A number that a double would round is kept as text. */
const keepDigits = (token: string) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);

/** partial-json would assign this key, and so lose it. A word joiner makes it an ordinary key that looks the same. */
const keepProtoKey = (token: string, index: number, tokens: string[]) =>
  token === '"__proto__"' && tokens[index + 1] === ':' ? '"__proto__\u2060"' : token;

/** Reads a JSON object or array that may have been cut anywhere. Undefined means: show the text as it is. */
export function readClippedJson(text: string): ClippedJson | undefined {
  const whole = startsLikeJson(text) && !LONG_NUMBER.test(text) && parseJson(text);
  if (whole) return { value: whole, cut: false };
  // partial-json drops whatever follows a syntax error, so it is given only checked tokens.
  const json = tokenizeJson(text);
  if (!json) return undefined;
  const tokens = json.tokens.map(keepDigits);
  if (!json.cut) return { value: JSON.parse(tokens.join('')), cut: false };
  const cutEnd = json.openString && json.openString + CUT_MARK;
  const value: unknown = parsePartial(tokens.map(keepProtoKey).join('') + cutEnd, Allow.ALL);
  return Object.keys(value as object).length > 0 ? { value, cut: true } : undefined;
}
