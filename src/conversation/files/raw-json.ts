import { decodeUtf8 } from './bytes.js';

// A digest covers JSON exactly as it was written, which parsing and writing it again does not give back.
// These functions slice it instead. They expect bytes that `JSON.parse` has accepted.

const [QUOTE, BACKSLASH, COMMA, COLON] = [0x22, 0x5c, 0x2c, 0x3a];
const opens = (byte: number) => byte === 0x7b || byte === 0x5b;
const closes = (byte: number) => byte === 0x7d || byte === 0x5d;
const isSpace = (byte: number) => byte <= 0x20;

function closingQuote(json: Uint8Array, opening: number): number {
  let at = opening + 1;
  while (at < json.length && json[at] !== QUOTE) at += json[at] === BACKSLASH ? 2 : 1;
  return at;
}

/** The elements of an array; for an object, its keys and values in turn. */
export function rawItems(json: Uint8Array): Uint8Array[] {
  const items: Uint8Array[] = [];
  let [depth, start, end] = [0, -1, -1];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (isSpace(byte)) continue;
    if (depth === 1 && (byte === COMMA || byte === COLON || closes(byte))) {
      if (start >= 0) items.push(json.subarray(start, end));
      start = -1;
      continue;
    }
    if (depth === 1 && start < 0) start = at;
    if (byte === QUOTE) at = closingQuote(json, at);
    else if (opens(byte)) depth++;
    else if (closes(byte)) depth--;
    end = at + 1;
  }
  return items;
}

/** The value of an object's own key. Of duplicate keys the last counts, as in `JSON.parse`. */
export function rawMember(json: Uint8Array, key: string): Uint8Array | undefined {
  const items = rawItems(json);
  for (let index = items.length - 2; index >= 0; index -= 2) {
    if (JSON.parse(decodeUtf8(items[index])) === key) return items[index + 1];
  }
  return undefined;
}
