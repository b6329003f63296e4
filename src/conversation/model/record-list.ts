import { conform, type Shape } from '../reader/shapes.js';

/** What a list needs from its conversation. */
export interface RecordSource {
  /** The JSON value in a range of the document's bytes. */
  parse(start: number, end: number): unknown;
  idOf(step: number): string;
  idHashOf(step: number): number;
}

/** One of the long lists at the end of the document. Its entries stay bytes, and are parsed anew on every call. */
export class RecordList<T> {
  readonly #source: RecordSource;
  readonly #shape: Shape;
  readonly #stepKeys: (keyof T)[];
  readonly #ranges: number[] = [];
  readonly #byIdHash = new Map<number, number[]>();

  /** @param stepKeys The fields that can hold a step's id. */
  constructor(source: RecordSource, shape: Shape, ...stepKeys: (keyof T)[]) {
    this.#source = source;
    this.#shape = shape;
    this.#stepKeys = stepKeys;
  }

  get length(): number {
    return this.#ranges.length / 2;
  }

  /** An entry, by its place in the document's list. */
  at(index: number): T {
    const entry = this.#source.parse(this.#ranges[2 * index], this.#ranges[2 * index + 1]);
    return conform(entry, this.#shape) as T;
  }

  /** Every entry in turn. A long list takes a while, so walk it in time slices. */
  *[Symbol.iterator](): Iterator<T> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  /** The entries of a step. More can follow until the conversation is `complete`. It is cheap when there are none. */
  of(step: number): T[] {
    const candidates = this.#byIdHash.get(this.#source.idHashOf(step));
    const id = candidates && this.#source.idOf(step);
    if (!id) return [];
    return candidates.map((index) => this.at(index)).filter((entry) => this.#stepKeys.some((key) => entry[key] === id));
  }

  /** Called while the document is read: adds the entry in a range of bytes, with the hashes of the ids that it names. */
  add(start: number, end: number, idHashes: Iterable<number>): void {
    for (const hash of idHashes) {
      const entries = this.#byIdHash.get(hash);
      if (entries) entries.push(this.length);
      else this.#byIdHash.set(hash, [this.length]);
    }
    this.#ranges.push(start, end);
  }
}
