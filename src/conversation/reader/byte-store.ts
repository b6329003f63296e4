const decoder = new TextDecoder();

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
}
