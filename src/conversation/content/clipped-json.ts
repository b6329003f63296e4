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

const CLOSERS = new Map([
  ['{', '}'],
  ['[', ']'],
]);

/** Makes JSON of tokens that stop early: it leaves out a key that has no value yet, and closes what is open. */
function closeEarly(tokens: string[]): string {
  const closers: string[] = [];
  let keptCount = 0;
  for (const [index, token] of tokens.entries()) {
    const isKey = closers.at(-1) === '}' && token.startsWith('"') && tokens[index - 1] !== ':';
    if (CLOSERS.has(token)) closers.push(CLOSERS.get(token)!);
    else if (token === closers.at(-1)) closers.pop();
    if (!isKey && token !== ',' && token !== ':') keptCount = index + 1;
  }
  return [...tokens.slice(0, keptCount), ...closers.reverse()].join(' ');
}

/** Reads a JSON object or array that may have been cut anywhere. Undefined means: show the text as it is. */
export function readClippedJson(text: string): ClippedJson | undefined {
  const whole = startsLikeJson(text) && !LONG_NUMBER.test(text) && parseJson(text);
  if (whole) return { value: whole, cut: false };
  const json = tokenizeJson(text);
  if (!json) return undefined;
  const tokens = json.tokens.map(keepDigits);
  if (!json.cut) return { value: JSON.parse(tokens.join('')), cut: false };
  if (json.openString) tokens.push(`${json.openString}${CUT_MARK}"`);
  const value = parseJson(closeEarly(tokens));
  return Object.keys(value ?? {}).length > 0 ? { value, cut: true } : undefined;
}
