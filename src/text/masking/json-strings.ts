// Finds the strings of some JSON that may hold a secret, and what each is the value of, without parsing it.
import { MASK } from './mask.js';
import { KEY_LINE, opensPrivateKey } from './private-keys.js';
import { kindOfName } from './secret-names.js';

/** Yields the inside of each string to mask, with what it is the value of. Takes it back masked, and returns the JSON. */
export type StringWalk = Generator<[text: string, name: string], string, string>;

/** A hint in a name bears on this many strings after it, as in `"name": "TOKEN", "value": "…"`. */
const HINT_REACH = 2;
const NUMBER_VALUE = /(\s*:\s*)\d{4,}(?=\s*[,}])/y;
/** One mask stands for all the lines of a private key, so that it counts as one secret. The others become this. */
const HIDDEN_LINE = '•••';
const [BACKSLASH, COLON, SPACE] = [0x5c, 0x3a, 0x20];

/** The index of the quote that closes the string opened at `open`, or the text's length if it was cut. */
export function closingQuote(json: string, open: number): number {
  for (let at = json.indexOf('"', open + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return json.length;
}

function isFollowedByColon(json: string, close: number): boolean {
  let next = close + 1;
  while (json.charCodeAt(next) <= SPACE) next++;
  return json.charCodeAt(next) === COLON;
}

/** Where the last object between two places opens, or `from`. No string is followed by a letter, so none holds `{"a`. */
function lastObjectStart(json: string, from: number, to: number): number {
  const start = json.slice(from, to).lastIndexOf('{"');
  return start >= 0 && /[a-z]/.test(json.charAt(from + start + 2)) ? from + start : from;
}

/**
 * @param nextHint Where the next sign of a secret is, or Infinity. An earlier place costs only time.
 * @param isKept Whether the value of a key is left alone.
 */
export function* walkStrings(
  json: string,
  nextHint: (from: number) => number,
  isKept?: (key: string) => boolean,
): StringWalk {
  let [masked, copied] = ['', 0];
  const replace = (start: number, end: number, text: string) => {
    masked += json.slice(copied, start) + text;
    copied = end;
  };
  let [key, last, beforeLast] = ['', '', ''];
  let followsKey = false;
  let privateKey: { lineMask: string } | undefined;

  /** The string's key; the flag before it in a list of arguments; or the name in `{"name": …, "value": …}`. */
  function nameOfValue(): string {
    if (followsKey) return /^value$/i.test(key) ? beforeLast : key;
    return last.startsWith('-') ? last : '';
  }

  function* maskValue(text: string): StringWalk {
    const line = privateKey && KEY_LINE.exec(text);
    if (!privateKey || !line) {
      privateKey = opensPrivateKey(text) ? { lineMask: MASK } : undefined;
      return yield [text, nameOfValue()];
    }
    if (!line[2]) return text;
    const { lineMask } = privateKey;
    privateKey.lineMask = HIDDEN_LINE;
    return line[1] + lineMask;
  }

  function maskNumberAfter(close: number): void {
    NUMBER_VALUE.lastIndex = close + 1;
    const number = NUMBER_VALUE.exec(json);
    if (number && kindOfName(key) === 'password') replace(close + 1, NUMBER_VALUE.lastIndex, `${number[1]}"${MASK}"`);
  }

  let [hint, reach, skippedTo] = [nextHint(0), 0, -1];
  for (let from = 0; hint < Infinity || reach > 0;) {
    if (reach <= 0 && skippedTo !== hint) [from, skippedTo] = [lastObjectStart(json, from, hint), hint];
    const open = json.indexOf('"', from);
    if (open < 0) break;
    const close = closingQuote(json, open);
    const text = json.slice(open + 1, close);
    const [isKey, hasHint] = [isFollowedByColon(json, close), hint < close];
    if (isKey) [key, privateKey] = [text, undefined];
    if (hasHint || reach > 0) {
      const replacement = isKey ? yield [text, ''] : isKept?.(key) ? text : yield* maskValue(text);
      if (replacement !== text) replace(open + 1, close, replacement);
      if (isKey) maskNumberAfter(close);
    }
    if (hasHint) hint = nextHint(close);
    reach = hasHint || privateKey ? HINT_REACH : reach - 1;
    [beforeLast, last, followsKey, from] = [last, text, isKey, close + 1];
  }
  return copied > 0 ? masked + json.slice(copied) : json;
}
