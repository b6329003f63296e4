import { TimeSlice } from '../../async/scheduler.js';
import { hintsIn } from './byte-hints.js';
import { maskJson } from './in-slices.js';
import type { Masker } from './masker.js';

const [BRACE, QUOTE, SPACE] = [0x7b, 0x22, 0x20];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
/** The most that is held back while waiting for a place to cut. */
const MAX_HELD_BYTES = 128_000_000;
/** More than this is held only for one huge object, which is masked in time slices. */
const MAX_QUICK_BYTES = 500_000;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/** Masks bytes as text. What has no secret is returned as it came, even if it is not valid UTF-8. */
export function maskBytes(bytes: Uint8Array, mask: (text: string) => string): Uint8Array {
  const text = decoder.decode(bytes);
  const masked = mask(text);
  return masked === text ? bytes : encoder.encode(masked);
}

/** A quote that closes a string is never followed by a letter, so `{"a` lies outside all strings, whatever came before. */
function opensObject(json: Uint8Array, brace: number): boolean {
  let next = brace + 1;
  while (json[next] <= SPACE) next++;
  return json[next] === QUOTE && json[next + 1] >= 0x61 && json[next + 1] <= 0x7a;
}

/** Where the last object up to `from` opens, or -1. */
function lastObjectStart(json: Uint8Array, from = json.length): number {
  let at = json.lastIndexOf(BRACE, from);
  while (at >= 0 && !opensObject(json, at)) at = at > 0 ? json.lastIndexOf(BRACE, at - 1) : -1;
  return at;
}

/** Where the first object after `from` opens, or the end. */
function nextObjectStart(json: Uint8Array, from: number): number {
  let at = json.indexOf(BRACE, from + 1);
  while (at >= 0 && !opensObject(json, at)) at = json.indexOf(BRACE, at + 1);
  return at < 0 ? json.length : at;
}

function join(pieces: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
  return bytes;
}

/** Masks a JSON object that arrives in pieces. It cuts only between objects, so no secret is ever seen in halves. */
export class JsonStreamMasker {
  readonly #masker: Masker;
  readonly #isKept?: (key: string) => boolean;
  #held: Uint8Array[] = [];
  #heldBytes = 0;
  /** Anything else, such as a proxy's error page, is masked whole, as text. */
  #isJson?: boolean;

  constructor(masker: Masker, isKept?: (key: string) => boolean) {
    this.#masker = masker;
    this.#isKept = isKept;
  }

  /** Takes the next piece, and gives all that can now go out. */
  async push(piece: Uint8Array): Promise<Uint8Array> {
    if (this.#isJson === undefined) {
      const first = piece.find((byte) => byte > SPACE && !BYTE_ORDER_MARK.includes(byte));
      if (first !== undefined) this.#isJson = first === BRACE;
    }
    const cut = this.#isJson ? lastObjectStart(piece) : -1;
    this.#hold(cut < 0 ? piece : piece.subarray(0, cut));
    if (cut < 0) return new Uint8Array();
    const masked = await this.end();
    this.#hold(piece.subarray(cut));
    return masked;
  }

  /** Gives what was held back. */
  async end(): Promise<Uint8Array> {
    const bytes = join(this.#held);
    [this.#held, this.#heldBytes] = [[], 0];
    if (!this.#isJson) return maskBytes(bytes, (text) => this.#masker.text(text));
    if (bytes.length > MAX_QUICK_BYTES) return this.#maskInSlices(bytes);
    return this.#masker.hasOwnPatterns ? this.#maskJson(bytes) : this.#maskAroundHints(bytes);
  }

  async #maskInSlices(json: Uint8Array): Promise<Uint8Array> {
    const slice = new TimeSlice();
    await slice.next();
    const text = decoder.decode(json);
    const masked = await maskJson(text, this.#masker, slice, this.#isKept);
    return masked === text ? json : encoder.encode(masked);
  }

  #maskJson(json: Uint8Array): Uint8Array {
    return maskBytes(json, (text) => this.#masker.json(text, this.#isKept));
  }

  /** Decodes only the stretches between two objects' starts that have a hint. */
  #maskAroundHints(json: Uint8Array): Uint8Array {
    const pieces: Uint8Array[] = [];
    let [copied, end] = [0, 0];
    for (const hint of hintsIn(json)) {
      if (hint < end) continue;
      const start = Math.max(end, lastObjectStart(json, hint));
      end = nextObjectStart(json, hint);
      const stretch = json.subarray(start, end);
      const masked = this.#maskJson(stretch);
      if (masked === stretch) continue;
      pieces.push(json.subarray(copied, start), masked);
      copied = end;
    }
    return copied > 0 ? join([...pieces, json.subarray(copied)]) : json;
  }

  #hold(piece: Uint8Array): void {
    this.#held.push(piece);
    this.#heldBytes += piece.length;
    if (this.#heldBytes > MAX_HELD_BYTES) throw new Error('One value in the document is too large to mask.');
  }
}
