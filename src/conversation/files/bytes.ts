import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { TimeSlice } from '../../async/scheduler.js';

export const NEWLINE = 0x0a;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
export const decodeUtf8 = (bytes: Uint8Array) => decoder.decode(bytes);

export async function joinBytes(pieces: Uint8Array[], slice: TimeSlice): Promise<Uint8Array> {
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
    if (slice.over) await slice.next();
  }
  return joined;
}

const HASH_STEP_BYTES = 65_536;

/** SHA-256 in time slices. `crypto.subtle` is missing on plain http. */
export class Digest {
  readonly #hash = sha256.create();

  async add(bytes: Uint8Array, slice: TimeSlice): Promise<this> {
    for (let offset = 0; offset < bytes.length; offset += HASH_STEP_BYTES) {
      this.#hash.update(bytes.subarray(offset, offset + HASH_STEP_BYTES));
      if (slice.over) await slice.next();
    }
    return this;
  }

  /** The digest of what has been added so far. */
  get hex(): string {
    return bytesToHex(this.#hash.clone().digest());
  }
}

export const digestOf = async (bytes: Uint8Array, slice: TimeSlice) => (await new Digest().add(bytes, slice)).hex;
