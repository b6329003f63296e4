import { type ByteStore, MAX_STRING_BYTES, parseBytes } from './byte-store.js';
import { damaged, MAX_DEPTH, tooDeep } from './errors.js';
import { TokenCache } from './tokens.js';
import { utf8Check } from './utf8-check.js';

/** The keys that visitors act on. Any other key, and an array's element, is reported as ''. */
// prettier-ignore
const KEYS = [
  'format', 'version', 'conversation', 'sessions', 'head', 'summary', 'files', 'streams',
  'talks', 'loose', 'relations', 'unresolved', 'workspace_changes', 'tool_executions', 'step', 'from', 'to',
  'id', 'kind', 'stream', 'at', 'ref', 'seq', 'row', 'block', 'attrs', 'mcp_server', 'history', 'system_changed',
  'text', 'bytes', 'usage', 'in', 'out', 'cache_read', 'cache_write', 'name', 'failed', 'result', 'result_bytes',
  'request_to_result_ms', 'request_to_result_join', 'provider_bodies', 'role', 'children', 'flags', 'model',
] as const;

export type Key = (typeof KEYS)[number] | '';

/** Receives the members of an object or array. Offsets count from the start of the document. */
export interface Visitor {
  /** An object or array starts. Returns the visitor of its members, or nothing to pass over them. */
  enter(key: Key, isArray: boolean, offset: number): Visitor | undefined;
  /** The object or array for which this visitor was returned ends just before `offset`. */
  leave(offset: number): void;
  /** A string, still encoded and quoted, in `bytes` from `start` to `end`. A long one is clipped there. */
  string(key: Key, bytes: Uint8Array, start: number, end: number, offset: number, endOffset: number): void;
  /** A number, a boolean or null. */
  atom(key: Key, value: unknown): void;
}

// What may come next, as bits.
const VALUE = 1;
const KEY = 2;
const COLON = 4;
const COMMA = 8;
const CLOSE = 16;

const QUOTE = 0x22;
/** The top bit of each byte in a 32-bit word. */
const HIGH_BITS = 0x80808080;
const BACKSLASH = 0x5c;
const AFTER_BACKSLASH = -1;

const byteSet = (characters: string) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(characters.includes(String.fromCharCode(byte))));
const WHITESPACE = byteSet(' \t\r\n');
const ESCAPES = byteSet('"\\/bfnrtu');
const HEX_DIGITS = byteSet('0123456789abcdefABCDEF');
const ATOM_BYTES = byteSet('0123456789+-.Eaeflnrstu');

function parseAtom(bytes: Uint8Array, start: number, end: number, offset: number): unknown {
  let value = 0;
  let index = start;
  while (index < end && bytes[index] >= 0x30 && bytes[index] <= 0x39) value = value * 10 + bytes[index++] - 0x30;
  if (index === end && end - start < 16 && (bytes[start] > 0x30 || end - start === 1)) return value;
  try {
    return parseBytes(bytes.subarray(start, end));
  } catch {
    throw damaged(offset);
  }
}

/**
 * Checks JSON piece by piece, and tells a visitor where its values are without building them. It accepts exactly what
 * `JSON.parse` does, in valid UTF-8, so any range it reports can be parsed later.
 */
export class JsonScanner {
  /** The offset of the next byte to scan. */
  offset: number;
  readonly #store: ByteStore;
  readonly #keys = new TokenCache<Key>((text) => KEYS.find((key) => key === text) ?? '');
  readonly #checkUtf8 = utf8Check();
  readonly #visitors: (Visitor | undefined)[];
  readonly #isArray = [false];
  #depth = 0;
  #expected = VALUE;
  #key: Key = '';
  /** Where the string or atom starts that the last piece ended in, or -1. */
  #tokenOffset = -1;
  #inString = false;
  /** `AFTER_BACKSLASH`, or the number of hex digits still to come. */
  #escape = 0;
  /** The current string has bytes beyond ASCII. Only such strings are checked, since to decode all is slow. */
  #isBeyondAscii = false;

  constructor(store: ByteStore, root: Visitor, offset: number) {
    this.#store = store;
    this.#visitors = [root];
    this.offset = offset;
  }

  /** Whether the outermost value has closed. */
  get done(): boolean {
    return this.#expected === 0;
  }

  /** Scans on to `endOffset`, which the store must have reached. */
  scanTo(endOffset: number): void {
    const base = this.offset;
    const bytes = this.#store.slice(base, endOffset);
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const { length } = bytes;
    this.offset = endOffset;
    let index = this.#tokenOffset < 0 ? 0 : this.#resumeToken(bytes, words, base);
    while (index < length) {
      const start = index;
      const byte = bytes[index++];
      const expected = this.#expected;
      if (byte === QUOTE && expected & (KEY | VALUE)) {
        index = this.#stringEnd(bytes, words, index, base);
        if (index > length) this.#suspendToken(base + start, true);
        else this.#string(bytes, start, index, base + start, base + index);
      } else if (byte === 0x3a && expected & COLON) {
        this.#expected = VALUE;
      } else if (byte === 0x2c && expected & COMMA) {
        this.#expected = this.#isArray[this.#depth] ? VALUE : KEY;
      } else if ((byte === 0x7b || byte === 0x5b) && expected & VALUE) {
        this.#open(byte === 0x5b, base + start);
      } else if (expected & CLOSE && byte === (this.#isArray[this.#depth] ? 0x5d : 0x7d)) {
        this.#visitors[this.#depth--]?.leave(base + index);
        this.#endValue();
      } else if (ATOM_BYTES[byte] && expected & VALUE) {
        while (index < length && ATOM_BYTES[bytes[index]]) index++;
        if (index === length) this.#suspendToken(base + start, false);
        else this.#atom(bytes, start, index, base + start);
      } else if (!WHITESPACE[byte]) {
        throw damaged(base + start);
      }
    }
  }

  /** The index after the closing quote, or one past the end of `bytes` if the string goes on. */
  #stringEnd(bytes: Uint8Array, words: DataView, start: number, base: number): number {
    const { length } = bytes;
    let index = start;
    let escape = this.#escape;
    let isClosed = false;
    let seenBits = this.#isBeyondAscii ? 0x80 : 0;
    while (!isClosed) {
      // Most of a document is text, so look for a quote, backslash or control byte four bytes at a time.
      while (escape === 0 && index + 4 <= length) {
        const word = words.getInt32(index, true);
        const borrows = ((word ^ 0x22222222) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101) | (word - 0x20202020);
        const found = borrows & ~word & HIGH_BITS;
        seenBits |= word;
        if (found !== 0) {
          index += (31 - Math.clz32(found & -found)) >> 3;
          break;
        }
        index += 4;
      }
      if (index === length) break;
      const byte = bytes[index++];
      seenBits |= byte;
      if (escape !== 0) {
        if (!(escape > 0 ? HEX_DIGITS : ESCAPES)[byte]) throw damaged(base + index - 1);
        escape = escape > 0 ? escape - 1 : byte === 0x75 ? 4 : 0;
      } else if (byte === QUOTE) isClosed = true;
      else if (byte === BACKSLASH) escape = AFTER_BACKSLASH;
      else if (byte < 0x20) throw damaged(base + index - 1);
    }
    const isBeyondAscii = (seenBits & HIGH_BITS) !== 0;
    if (isBeyondAscii) this.#checkUtf8(bytes.subarray(start, index));
    this.#isBeyondAscii = isBeyondAscii && !isClosed;
    this.#escape = escape;
    return isClosed ? index : length + 1;
  }

  #suspendToken(offset: number, inString: boolean): void {
    this.#tokenOffset = offset;
    this.#inString = inString;
  }

  #resumeToken(bytes: Uint8Array, words: DataView, base: number): number {
    const end = this.#inString ? this.#stringEnd(bytes, words, 0, base) : bytes.findIndex((byte) => !ATOM_BYTES[byte]);
    if (end < 0 || end > bytes.length) return bytes.length;
    const offset = this.#tokenOffset;
    const store = this.#store;
    const endOffset = base + end;
    const isLong = this.#inString && endOffset - offset > MAX_STRING_BYTES;
    if (isLong) store.longStrings.set(offset, endOffset);
    const token = isLong
      ? new TextEncoder().encode(store.clippedText(offset, endOffset))
      : store.slice(offset, endOffset);
    this.#tokenOffset = -1;
    if (this.#inString) this.#string(token, 0, token.length, offset, endOffset);
    else this.#atom(token, 0, token.length, offset);
    return end;
  }

  #open(isArray: boolean, offset: number): void {
    if (this.#depth === MAX_DEPTH) throw tooDeep();
    const visitor = this.#visitors[this.#depth++]?.enter(this.#key, isArray, offset);
    this.#visitors[this.#depth] = visitor;
    this.#isArray[this.#depth] = isArray;
    this.#expected = CLOSE | (isArray ? VALUE : KEY);
    this.#key = '';
  }

  #string(bytes: Uint8Array, start: number, end: number, offset: number, endOffset: number): void {
    const visitor = this.#visitors[this.#depth];
    if (this.#expected & KEY) {
      if (visitor) this.#key = this.#keys.get(bytes, start, end);
      this.#expected = COLON;
    } else {
      visitor?.string(this.#key, bytes, start, end, offset, endOffset);
      this.#endValue();
    }
  }

  #atom(bytes: Uint8Array, start: number, end: number, offset: number): void {
    const value = parseAtom(bytes, start, end, offset);
    this.#visitors[this.#depth]?.atom(this.#key, value);
    this.#endValue();
  }

  #endValue(): void {
    this.#key = '';
    this.#expected = this.#depth > 0 ? COMMA | CLOSE : 0;
  }
}
