const decoder = new TextDecoder();

/**
 * OAP's previews have 2,000 bytes, but another program may write whole texts into a document. Views get this much of a
 * string, which they can draw and search at once.
 */
export const MAX_STRING_BYTES = 32_768;

/** The start of a JSON string, without half an escape at its end. */
export const wholeEscapes = (json: string) => /^(?:[^\\]+|\\u.{4}|\\[^u])*/.exec(json)![0];

export const parseBytes = (bytes: Uint8Array): unknown => JSON.parse(decoder.decode(bytes));

/** The first of `count` sorted items that `isBefore` rejects. */
export function bisect(count: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  while (low < count) {
    const middle = (low + count) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else count = middle;
  }
  return low;
}

/** A document's bytes, kept in the chunks they arrived in and addressed by offset. */
export class ByteStore {
  readonly chunks: Uint8Array[] = [];
  length = 0;
  /** The end of each string of more than `MAX_STRING_BYTES`, by its start. The scanner fills it. */
  readonly longStrings = new Map<number, number>();
  readonly #starts: number[] = [];

  append(chunk: Uint8Array): void {
    this.chunks.push(chunk);
    this.#starts.push(this.length);
    this.length += chunk.length;
  }

  /** A view where the range lies in one chunk, otherwise a copy. */
  slice(start: number, end: number): Uint8Array {
    const starts = this.#starts;
    let index = bisect(starts.length, (chunk) => starts[chunk] <= start) - 1;
    const first = this.chunks[index].subarray(start - starts[index], end - starts[index]);
    if (first.length === end - start) return first;
    const joined = new Uint8Array(end - start);
    joined.set(first);
    while (starts[++index] < end)
      joined.set(this.chunks[index].subarray(0, end - starts[index]), starts[index] - start);
    return joined;
  }

  text(start: number, end: number): string {
    return decoder.decode(this.slice(start, end));
  }

  /** Like `text`, with only the start of each long string. */
  clippedText(start: number, end: number): string {
    let json = '';
    for (const [open, close] of end - start > MAX_STRING_BYTES ? this.longStrings : []) {
      if (open < start || close > end) continue;
      const kept = this.text(open, open + MAX_STRING_BYTES).replace(/\ufffd$/, '');
      json += `${this.text(start, open)}${wholeEscapes(kept)}"`;
      start = close;
    }
    return start < end ? json + this.text(start, end) : json;
  }
}
