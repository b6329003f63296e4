import { parseBytes } from './byte-store.js';

// A token here is a JSON string with its quotes. Working on its bytes saves making a string for every field.

const CACHE_SLOTS = 1024;

/** Maps often repeated tokens, such as keys and kinds, to values. Only a token not seen lately is decoded. */
export class TokenCache<T> {
  readonly #tokens = new Array<Uint8Array | undefined>(CACHE_SLOTS).fill(undefined);
  readonly #values = new Array<T>(CACHE_SLOTS);
  readonly #resolve: (text: string) => T;

  constructor(resolve: (text: string) => T) {
    this.#resolve = resolve;
  }

  get(bytes: Uint8Array, start: number, end: number): T {
    const length = end - start;
    const slot = (length * 67 + bytes[start + 1] * 29 + bytes[end - 2] * 7 + bytes[(start + end) >> 1]) % CACHE_SLOTS;
    const known = this.#tokens[slot];
    if (known?.length === length) {
      let same = 1;
      while (same < length && known[same] === bytes[start + same]) same++;
      if (same === length) return this.#values[slot];
    }
    const token = (this.#tokens[slot] = bytes.subarray(start, end));
    return (this.#values[slot] = this.#resolve(parseBytes(token) as string));
  }
}

/** One round of FNV-1a. */
const mixHash = (hash: number, value: number) => Math.imul(hash ^ value, 0x01000193);

export function hashText(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mixHash(hash, text.charCodeAt(index));
  return hash;
}

/** Equals `hashText` of the token's value, however that was escaped. */
export function hashToken(bytes: Uint8Array, start: number, end: number): number {
  let hash = 1;
  for (let index = start + 1; index < end - 1; index++) {
    const byte = bytes[index];
    if (byte === 0x5c || byte > 0x7f) return hashText(parseBytes(bytes.subarray(start, end)) as string);
    hash = mixHash(hash, byte);
  }
  return hash;
}
