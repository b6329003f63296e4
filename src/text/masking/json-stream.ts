import type { Masker } from './masker.js';

const [BRACE, QUOTE, SPACE] = [0x7b, 0x22, 0x20];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
/** The most that is held back while waiting for a place to cut. */
const MAX_HELD_BYTES = 128_000_000;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/** Masks bytes as text. What has no secret is returned as it came, even if it is not valid UTF-8. */
export function maskBytes(bytes: Uint8Array, mask: (text: string) => string): Uint8Array {
  const text = decoder.decode(bytes);
  const masked = mask(text);
  return masked === text ? bytes : encoder.encode(masked);
}

/**
 * Where the last object in some JSON opens, or -1. A quote that closes a string is never followed by a letter, so `{"a`
 * lies outside all strings, whatever came before.
 */
function lastObjectStart(json: Uint8Array): number {
  for (let at = json.lastIndexOf(BRACE); at >= 0; at = at > 0 ? json.lastIndexOf(BRACE, at - 1) : -1) {
    let next = at + 1;
    while (json[next] <= SPACE) next++;
    if (json[next] === QUOTE && json[next + 1] >= 0x61 && json[next + 1] <= 0x7a) return at;
  }
  return -1;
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
  push(piece: Uint8Array): Uint8Array {
    if (this.#isJson === undefined) {
      const first = piece.find((byte) => byte > SPACE && !BYTE_ORDER_MARK.includes(byte));
      if (first !== undefined) this.#isJson = first === BRACE;
    }
    const cut = this.#isJson ? lastObjectStart(piece) : -1;
    this.#hold(cut < 0 ? piece : piece.subarray(0, cut));
    if (cut < 0) return new Uint8Array();
    const masked = this.end();
    this.#hold(piece.subarray(cut));
    return masked;
  }

  /** Gives what was held back. */
  end(): Uint8Array {
    const bytes = new Uint8Array(this.#heldBytes);
    this.#held.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
    [this.#held, this.#heldBytes] = [[], 0];
    return maskBytes(bytes, (text) => (this.#isJson ? this.#masker.json(text, this.#isKept) : this.#masker.text(text)));
  }

  #hold(piece: Uint8Array): void {
    this.#held.push(piece);
    this.#heldBytes += piece.length;
    if (this.#heldBytes > MAX_HELD_BYTES) throw new Error('One value in the document is too large to mask.');
  }
}
