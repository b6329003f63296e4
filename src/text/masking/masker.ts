// Masks secrets of known shapes, for the widgets and the gateway alike. A quick search for hints rules out nearly all
// text, and only a string with a hint is examined. Every search takes linear time.
import { findKeys, findWebTokens, KEY_HINT } from './key-formats.js';
import { MASK } from './mask.js';
import { findInValueOf, findNamedValues, findPlacedSecrets, NAMED_VALUE_HINT } from './named-values.js';
import { PlainView, type Span } from './plain-view.js';
import { findPrivateKeys, KEY_LINE, opensPrivateKey, PRIVATE_KEY_HINT } from './private-keys.js';
import { kindOfName } from './secret-names.js';

export { countMasks, MASK } from './mask.js';

/** A colour code or an escaped character can hide any other hint. `<`, `>` and `&` are often escaped, and hide none. */
const HIDING_HINT = String.raw`\x1b|\\(?:u00(?!3[ce]|26)[1-7]|033|x1b|e\[)`;
const HINTS = new RegExp([KEY_HINT, PRIVATE_KEY_HINT, NAMED_VALUE_HINT, HIDING_HINT].join('|'), 'gi');
/** PNG, JPEG, GIF or WebP in base64. Megabytes of it match a short pattern by chance. */
const PICTURE = /^(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)[A-Za-z\d+/]*={0,2}$/;
const HIDDEN_LINE = '•••';
const MAX_NAME_LENGTH = 100;
const NUMBER_VALUE = /^(\s*:\s*)\d{4,}(?=\s*[,}])/;

/** The index of the quote that closes the JSON string opened at `open`, or the text's length if it was cut. */
export function closingQuote(json: string, open: number): number {
  for (let at = json.indexOf('"', open + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json.charCodeAt(before) === 0x5c) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return json.length;
}

function withMasks(text: string, spans: Span[]): string {
  let [masked, copied] = ['', -1];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start > copied) masked += text.slice(Math.max(copied, 0), start) + MASK;
    copied = Math.max(copied, end);
  }
  return masked + text.slice(Math.max(copied, 0));
}

/** The secrets in a view. A value that begins with a key's prefix keeps it, so that `TOKEN=ghp_…` still tells its kind. */
function findKnownShapes(view: PlainView, name: string): Span[] {
  const [keys, values]: Span[][] = [[], []];
  findKeys(view.text, keys);
  findWebTokens(view.text, keys);
  findPrivateKeys(view.text, keys);
  findNamedValues(view, values);
  findPlacedSecrets(view.text, values);
  if (name) findInValueOf(name, view.text, values);
  const prefixEnds = new Map(keys.map(([start, , prefixStart]) => [prefixStart, start]));
  const rests = values.map(([start, end]): Span => [prefixEnds.get(start) ?? start, end]);
  // What comes just before a mask is a prefix that the gateway kept.
  return [...keys, ...rests.filter(([start, end]) => end > start && !view.text.startsWith(MASK, end))];
}

export class Masker {
  readonly #ownPatterns: RegExp[];

  /** @param ownPatterns More kinds of secret. All that one matches is masked. */
  constructor(ownPatterns: RegExp[] = []) {
    this.#ownPatterns = ownPatterns.map((pattern) => new RegExp(pattern, `${pattern.flags.replace('g', '')}g`));
  }

  /** False if a text, or any string in it if it is JSON, is sure to stay as it is. */
  mayChange(text: string): boolean {
    return this.#nextHint(text, 0) < Infinity;
  }

  /**
   * Any text, with or without JSON escapes. No escape is split, so the inside of a JSON string stays valid.
   * @param name What the text is the value of, such as `password`.
   */
  text(text: string, name = ''): string {
    if (PICTURE.test(text)) return text;
    const isNamed = name.length <= MAX_NAME_LENGTH && this.mayChange(name) && kindOfName(name) !== undefined;
    if (!isNamed && !this.mayChange(text)) return text;
    const spans = this.#find(text, isNamed ? name : '');
    return spans.length > 0 ? withMasks(text, spans) : text;
  }

  /**
   * JSON, or a run of it that starts outside a string. All but the secrets stays exactly as it was written.
   * @param isKept Whether the value of a key is left alone, as an id must be.
   */
  json(json: string, isKept?: (key: string) => boolean): string {
    let hint = this.#nextHint(json, 0);
    let [masked, copied] = ['', 0];
    /** The last key, the last two strings, and how many more strings a hint in them may still bear on. */
    let [keyOpen, keyClose, lastOpen, lastClose, earlierOpen, earlierClose, reach] = [0, 0, 0, 0, 0, 0, 0];
    let [isInPrivateKey, isKeyMasked] = [false, false];
    const inside = (open: number, close: number) => json.slice(open + 1, close);
    for (
      let open = json.indexOf('"');
      open >= 0 && (hint < Infinity || reach > 0);
      open = json.indexOf('"', lastClose + 1)
    ) {
      const close = closingQuote(json, open);
      const isKey = isFollowedByColon(json, close);
      const hasHint = hint < close;
      if (hasHint) hint = this.#nextHint(json, close);
      if ((hasHint || reach > 0) && (isKey || !isKept?.(inside(keyOpen, keyClose)))) {
        const [text, last] = [inside(open, close), inside(lastOpen, lastClose)];
        // Its key; the flag before it in a list of arguments; or the name in `{"name": …, "value": …}`.
        let name = !isKey && (lastOpen === keyOpen || last.startsWith('-')) ? last : '';
        if (/^value$/i.test(name)) name = inside(earlierOpen, earlierClose);
        const keyLine: RegExpExecArray | null = isInPrivateKey && !isKey ? KEY_LINE.exec(text) : null;
        // One mask stands for all the lines of a key, so that it counts as one secret.
        const replacement = keyLine?.[2] ? keyLine[1] + (isKeyMasked ? HIDDEN_LINE : MASK) : this.text(text, name);
        isKeyMasked = keyLine !== null && (isKeyMasked || Boolean(keyLine[2]));
        isInPrivateKey = keyLine !== null || (hasHint && opensPrivateKey(text));
        if (replacement !== text) [masked, copied] = [masked + json.slice(copied, open + 1) + replacement, close];
        const number = isKey && hasHint && NUMBER_VALUE.exec(json.slice(close + 1, close + 60));
        if (number && kindOfName(text.slice(-MAX_NAME_LENGTH)) === 'password')
          [masked, copied] = [
            `${masked}${json.slice(copied, close + 1)}${number[1]}"${MASK}"`,
            close + 1 + number[0].length,
          ];
      }
      reach = hasHint || isInPrivateKey ? 2 : reach - 1;
      earlierOpen = lastOpen;
      earlierClose = lastClose;
      lastOpen = open;
      lastClose = close;
      if (isKey) {
        keyOpen = open;
        keyClose = close;
      }
    }
    return copied > 0 ? masked + json.slice(copied) : json;
  }

  /** A request or response is usually JSON, but can be any text, such as an error page. */
  body(text: string): string {
    if (!this.mayChange(text)) return text;
    try {
      JSON.parse(text);
    } catch {
      return this.text(text);
    }
    return this.json(text);
  }

  #nextHint(text: string, from: number): number {
    // Nothing is known of an operator's patterns, so all text may match them.
    if (this.#ownPatterns.length > 0) return from < text.length ? from : Infinity;
    HINTS.lastIndex = from;
    return HINTS.exec(text)?.index ?? Infinity;
  }

  #find(written: string, name: string): Span[] {
    return PlainView.allOf(written).flatMap((view) => {
      const spans = findKnownShapes(view, name);
      for (const pattern of this.#ownPatterns) {
        for (const { 0: match, index } of view.text.matchAll(pattern))
          if (match) spans.push([index, index + match.length]);
      }
      return spans.map((span) => view.writtenSpan(span));
    });
  }
}

function isFollowedByColon(json: string, close: number): boolean {
  let next = close + 1;
  while (json.charCodeAt(next) <= 0x20) next++;
  return json.charCodeAt(next) === 0x3a;
}
