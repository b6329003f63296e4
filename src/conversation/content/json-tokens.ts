import { parseJson } from './json-value.js';

export interface JsonTokens {
  /** Whole strings, numbers, keywords and punctuation, as written. */
  tokens: string[];
  /** The text stops before the value does. */
  cut: boolean;
  /** The string that the text stops in, from its opening quote and without half a character or escape; else ''. */
  openString: string;
}

export const CUT_MARK = '…';

/** Splitting a longer text would stall the page. Previews are far shorter, and stored parts are never cut. */
export const MAX_TOKENIZED_LENGTH = 131_072;

const STRING_START = String.raw`"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*`;
const TOKEN = new RegExp(
  String.raw`\s*(${STRING_START}"|[[\]{}:,]|(?:true|false|null|-?\d[\d.eE+-]*)(?=[\s,\]}]))`,
  'gy',
);
const CUT_STRING = String.raw`(${STRING_START})(?:\\(?:u[\da-fA-F]{0,3})?)?`;
const CUT_TOKEN = new RegExp(String.raw`^\s*(?:${CUT_STRING}|[\d.eE+-]*|t(?:ru?e?)?|f(?:al?s?e?)?|n(?:ul?l?)?)$`);
const HALF_A_PAIR = /(?<!\\)((?:\\\\)*)(?:\\u[dD][89abAB]..|[\ud800-\udbff])$/;

export const startsLikeJson = (text: string) => /^\s*[[{]/.test(text);
export const depthChange = (token: string) =>
  token === '{' || token === '[' ? 1 : token === '}' || token === ']' ? -1 : 0;

/** Whether the first bracket is closed. Such a text was not cut: it is whole JSON, or something else, like JSON lines. */
function closesItself(tokens: string[]): boolean {
  let depth = 0;
  return tokens.some((token) => (depth += depthChange(token)) === 0);
}

/**
 * Splits a JSON object or array that may have been cut anywhere. A number or keyword at the cut is left out, since
 * `12` may have been `1200`. Gives undefined for other text, such as `[INFO] done`, which should be shown as it is.
 */
export function tokenizeJson(text: string): JsonTokens | undefined {
  if (!startsLikeJson(text) || text.length > MAX_TOKENIZED_LENGTH) return undefined;
  const matches = [...text.matchAll(TOKEN)];
  const tokens = matches.map(([, token]) => token);
  if (closesItself(tokens)) return parseJson(text) ? { tokens, cut: false, openString: '' } : undefined;
  const tail = CUT_TOKEN.exec(text.slice(matches.reduce((length, [match]) => length + match.length, 0)));
  if (!tail || (tokens.length === 1 && !tail[1])) return undefined;
  return { tokens, cut: true, openString: (tail[1] ?? '').replace(HALF_A_PAIR, '$1') };
}
