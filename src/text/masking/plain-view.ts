/* eslint-disable no-control-regex -- Terminal codes are control characters. */
// A secret can lie in JSON inside JSON, or between colour codes. It is looked for in the text as a person would read
// it, and then cut out of the text as it was written.

/** A secret, from `start` up to `end`. A prefix that tells its kind may lie before it. */
export type Span = [start: number, end: number, prefixStart?: number];

const COLOR_CODE = /\x1b|\\u001b|\\033|\\x1b|\\e\[/i;
/** A colour code, or an escape of any depth. A run of backslashes is one unit, so that no mask can split an escape. */
const UNITS = /(?:\x1b|\\+(?:u001[bB]|033|x1[bB]|e))(?:\[[\d;]{0,40}[mK]|\(B)|\\+(u[\da-fA-F]{4}|["/bfnrt])?/g;
const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

const readEscape = (escape: string) =>
  escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPED[escape] ?? escape);

/** A text with its escapes undone and its colour codes taken out, and the way back. */
export class PlainView {
  readonly text: string;
  readonly #written: string;
  readonly #codeAs: string;
  #spans?: { starts: Uint32Array; ends: Uint32Array };

  /** A colour code can lie inside a key, or be all that parts it from the word before, so it is read both ways. */
  static allOf(written: string): PlainView[] {
    return (COLOR_CODE.test(written) ? ['', ' '] : ['']).map((codeAs) => new PlainView(written, codeAs));
  }

  private constructor(written: string, codeAs: string) {
    this.#written = written;
    this.#codeAs = codeAs;
    this.text = written.replace(UNITS, (unit, escape?: string) => this.#read(unit, escape));
  }

  /** Where a span of `text` lies in the written text. */
  writtenSpan([start, end]: Span): Span {
    if (this.text === this.#written) return [start, end];
    const { starts, ends } = (this.#spans ??= this.#mapCharacters());
    return [starts[start], ends[end - 1]];
  }

  /** How many backslashes the character at this index was written with. It tells a quote's depth. */
  backslashesAt(index: number): number {
    const [start, end] = this.writtenSpan([index, index + 1]);
    return end - start - 1;
  }

  #read(unit: string, escape?: string): string {
    if (escape) return readEscape(escape);
    return unit.endsWith('\\') ? '\\' : this.#codeAs;
  }

  #mapCharacters() {
    const [starts, ends] = [new Uint32Array(this.text.length), new Uint32Array(this.text.length)];
    let [index, offset] = [0, 0];
    const add = (width: number) => {
      starts[index] = offset;
      ends[index++] = offset += width;
    };
    for (const { 0: unit, 1: escape, index: unitStart } of this.#written.matchAll(UNITS)) {
      while (offset < unitStart) add(1);
      if (this.#read(unit, escape)) add(unit.length);
      else offset += unit.length;
    }
    while (offset < this.#written.length) add(1);
    return { starts, ends };
  }
}

const CUT_END = /\.?(?:\\(?:u[\da-f]{0,3})?|…)?$/iy;

/** Whether the text ends here, or with just a dot or half an escape. A preview is cut wherever its 2,000 bytes end. */
export function endsAt(text: string, index: number): boolean {
  CUT_END.lastIndex = index;
  return CUT_END.test(text);
}

/** What a sticky pattern matches at an index, or ''. */
export function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}
