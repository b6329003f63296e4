// Masks secrets of known shapes, for the widgets and the gateway alike. A quick search for hints rules out nearly all
// text, and only a string with a hint is examined. Every search takes linear time.
import { nextHint } from './hints.js';
import { walkStrings } from './json-strings.js';
import { findKeys, findWebTokens } from './key-formats.js';
import { MASK } from './mask.js';
import { findInValueOf, findNamedValues, findPlacedSecrets } from './named-values.js';
import { PlainView, type Span } from './plain-view.js';
import { findPrivateKeys } from './private-keys.js';
import { kindOfName } from './secret-names.js';

export { countMasks, MASK } from './mask.js';

/** PNG, JPEG, GIF or WebP in base64. Megabytes of it match a short pattern by chance. */
export const PICTURE = /^(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)[A-Za-z\d+/]*={0,2}$/;

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function withMasks(text: string, spans: Span[]): string {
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

  /** Nothing is known of an operator's patterns, so all text may match them. */
  get hasOwnPatterns(): boolean {
    return this.#ownPatterns.length > 0;
  }

  /** Where the next sign of a secret is, or Infinity. */
  nextHint(text: string, from = 0, to = text.length): number {
    return this.hasOwnPatterns && from < text.length ? from : nextHint(text, from, to);
  }

  /**
   * Any text, with or without JSON escapes. No escape is split, so the inside of a JSON string stays valid.
   * @param name What the text is the value of, such as `password`.
   */
  text(text: string, name = ''): string {
    const spans = PICTURE.test(text) ? [] : this.secretsIn(text, name);
    return spans.length > 0 ? withMasks(text, spans) : text;
  }

  /** Where the secrets of a text are. They may overlap. */
  secretsIn(text: string, name = ''): Span[] {
    const isNamed = nextHint(name, 0) < Infinity && kindOfName(name) !== undefined;
    return isNamed || this.nextHint(text) < Infinity ? this.#find(text, isNamed ? name : '') : [];
  }

  /**
   * JSON, or a run of it that starts outside a string. All but the secrets stays exactly as it was written.
   * @param isKept Whether the value of a key is left alone, as an id must be.
   */
  json(json: string, isKept?: (key: string) => boolean): string {
    const walk = walkStrings(json, (from) => this.nextHint(json, from), isKept);
    let next = walk.next();
    while (!next.done) next = walk.next(this.text(...next.value));
    return next.value;
  }

  /** A request or response is usually JSON, but can be any text, such as an error page. */
  body(text: string): string {
    if (this.nextHint(text) === Infinity) return text;
    return isJson(text) ? this.json(text) : this.text(text);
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
