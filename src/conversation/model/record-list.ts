import type { Conversation } from './conversation.js';
import { conform, type Shape } from '../reader/shapes.js';

/** One of the document's closing lists. Its entries stay bytes, and are parsed anew on every call. */
export class RecordList<T> {
  readonly #conversation: Conversation;
  readonly #shape: Shape;
  readonly #stepKeys: (keyof T)[];
  readonly #ranges: number[] = [];
  readonly #byIdHash = new Map<number, number[]>();

  /** @param stepKeys The fields that can hold a step's id. */
  constructor(conversation: Conversation, shape: Shape, ...stepKeys: (keyof T)[]) {
    this.#conversation = conversation;
    this.#shape = shape;
    this.#stepKeys = stepKeys;
  }

  get length(): number {
    return this.#ranges.length / 2;
  }

  /** An entry, by its place in the document's list. */
  at(index: number): T {
    const json = this.#conversation.bytes.text(this.#ranges[2 * index], this.#ranges[2 * index + 1]);
    return conform(JSON.parse(json), this.#shape) as T;
  }

  /** Every entry in turn. A long list takes a while, so walk it in time slices. */
  *[Symbol.iterator](): Iterator<T> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  /** The entries of a step. More can follow until the conversation is `complete`. It is cheap when there are none. */
  of(step: number): T[] {
    const candidates = this.#byIdHash.get(this.#conversation.steps.idHash[step]);
    const id = candidates && this.#conversation.idOf(step);
    if (!id) return [];
    return candidates.map((index) => this.at(index)).filter((entry) => this.#stepKeys.some((key) => entry[key] === id));
  }

  /** For the reader: adds the entry in a range of bytes, with the hashes of the ids that it names. */
  add(start: number, end: number, idHashes: Iterable<number>): void {
    for (const hash of idHashes) {
      const entries = this.#byIdHash.get(hash);
      if (entries) entries.push(this.length);
      else this.#byIdHash.set(hash, [this.length]);
    }
    this.#ranges.push(start, end);
  }
}
