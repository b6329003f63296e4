// `nextHint` for UTF-8. Only to decode a document would take longer than this takes to look through it.
import { HINT, HINT_STARTS } from './hints.js';

const [ESCAPE, DASH, COLON, TILDE] = [0x1b, 0x2d, 0x3a, 0x7e];
/** The bits of a byte that are compared, which leave out a letter's case. */
const COMPARED = 0x5f;
const ANY_BYTE = [...new Set(Array.from({ length: 128 }, (_, byte) => byte & COMPARED))];
/** The most that `HINT` reads before a hint's start, and from it on. A URL's user name can have 100 wide letters. */
const [BYTES_BEFORE, BYTES_IN_URL, BYTES_IN_OTHERS] = [65, 400, 32];
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A hint's start, of which some four bytes are those from `offset` on. */
type Candidate = [start: string, offset: number];

const slotOf = (fourBytes: number) => Math.imul(fourBytes & (COMPARED * 0x01010101), 0x9e3779b1) >>> 14;
const HAS_CANDIDATES = new Uint8Array(2 ** 18);
const CANDIDATES = new Map<number, Candidate[]>();

/** Files a candidate under every four bytes that agree with it. Outside its start, any byte agrees. */
function file(candidate: Candidate, fourBytes = 0, index = 0): void {
  if (index === 4) {
    const slot = slotOf(fourBytes);
    HAS_CANDIDATES[slot] = 1;
    CANDIDATES.set(slot, [...(CANDIDATES.get(slot) ?? []), candidate]);
    return;
  }
  const code = candidate[0].charCodeAt(candidate[1] + index);
  for (const byte of code ? [code] : ANY_BYTE) file(candidate, fourBytes | (byte << (8 * index)), index + 1);
}

// Only every other place is read, so each start is filed in both of the ways in which it can lie.
for (const start of HINT_STARTS) for (const offset of [0, start.length > 4 ? 1 : -1]) file([start, offset]);

function startsWith(bytes: Uint8Array, at: number, start: string): boolean {
  let same = 0;
  while (same < start.length && ((bytes[at + same] ^ start.charCodeAt(same)) & COMPARED) === 0) same++;
  return same === start.length;
}

function isHintAt(bytes: Uint8Array, at: number): boolean {
  let from = at;
  while (at - from < BYTES_BEFORE && bytes[from - 1] >= DASH && bytes[from - 1] <= TILDE) from--;
  HINT.lastIndex = at - from;
  return HINT.test(decoder.decode(bytes.subarray(from, at + (bytes[at] === COLON ? BYTES_IN_URL : BYTES_IN_OTHERS))));
}

/** The next even place whose four bytes need a closer look, or one with fewer than four left. */
function nextStop(view: DataView, index: number): number {
  for (const last = view.byteLength - 4; index <= last; index += 2) {
    const fourBytes = view.getInt32(index, true);
    const hasEscape = (fourBytes & 0xff) === ESCAPE || ((fourBytes >> 8) & 0xff) === ESCAPE;
    if (hasEscape || HAS_CANDIDATES[slotOf(fourBytes)] === 1) break;
  }
  return index;
}

/** Where the hints in some bytes are, in order. */
export function hintsIn(bytes: Uint8Array): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const hints: number[] = [];
  let index = nextStop(view, 0);
  for (; index + 4 <= bytes.length; index = nextStop(view, index + 2)) {
    if (bytes[index] === ESCAPE || bytes[index + 1] === ESCAPE) hints.push(index + Number(bytes[index] !== ESCAPE));
    for (const [start, offset] of CANDIDATES.get(slotOf(view.getInt32(index, true))) ?? []) {
      const at = index - offset;
      if (at >= 0 && startsWith(bytes, at, start) && isHintAt(bytes, at)) hints.push(at);
    }
  }
  for (let at = Math.max(0, index - 1); at < bytes.length; at++)
    if (bytes[at] === ESCAPE || isHintAt(bytes, at)) hints.push(at);
  return hints.sort((a, b) => a - b);
}
