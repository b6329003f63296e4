import { conform, type Shape } from '../reader/shapes.js';

/** What a list needs from its conversation. */
export interface RecordSource {
  /** The JSON value in a range of the document's bytes. */
  parse(start: number, end: number): unknown;
  idOf(step: number): string;
  idHashOf(step: number): number;
}

/**
 * One of the long lists at the end of the document. Its entries stay bytes, and are parsed anew on every call, which
 * is quick unless a step has very many or very large ones: `large-records.ts` reads those in time slices.
 */
export class RecordList<T> {
  /** The entries that were read in time slices, by index. */
  readonly kept = new Map<number, T>();
  readonly shape: Shape;
  readonly #source: RecordSource;
  readonly #stepKeys: string[];
  readonly #ranges: number[] = [];
  readonly #byIdHash = new Map<number, number[]>();

  /** @param stepKeys The fields that can hold a step's id. */
  constructor(source: RecordSource, shape: Shape, ...stepKeys: (keyof T & string)[]) {
    this.#source = source;
    this.shape = shape;
    this.#stepKeys = stepKeys;
  }

  get length(): number {
    return this.#ranges.length / 2;
  }

  /** An entry, by its place in the document's list. */
  at(index: number): T {
    return this.kept.get(index) ?? (conform(this.#source.parse(...this.rangeOf(index)), this.shape) as T);
  }

  /** Where an entry's bytes are. */
  rangeOf(index: number): [start: number, end: number] {
    return [this.#ranges[2 * index], this.#ranges[2 * index + 1]];
  }

  /** The indexes of a step's entries, and rarely of another step's, whose id has the same hash. */
  candidatesFor(step: number): readonly number[] {
    return this.#byIdHash.get(this.#source.idHashOf(step)) ?? [];
  }

  belongsTo(entry: T, id: string): boolean {
    return id !== '' && this.#stepKeys.some((key) => entry[key as keyof T] === id);
  }

  /** Every entry in turn. A long list takes a while, so walk it in time slices. */
  *[Symbol.iterator](): Iterator<T> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  /** The entries of a step. More can follow until the conversation is `complete`. It is cheap when there are none. */
  of(step: number): T[] {
    const candidates = this.candidatesFor(step);
    if (candidates.length === 0) return [];
    const id = this.#source.idOf(step);
    return candidates.map((index) => this.at(index)).filter((entry) => this.belongsTo(entry, id));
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
