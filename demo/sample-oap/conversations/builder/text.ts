import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const encoder = new TextEncoder();
const preview = new Uint8Array(2000);

export const utf8 = (text: string): Uint8Array => encoder.encode(text);
export const digestOf = (text: string): string => bytesToHex(sha256(utf8(text)));
export const iso = (ms: number): string => new Date(ms).toISOString();

/** Most text is ASCII, and testing for that is much cheaper than encoding it. */
export const byteLength = (text: string): number => (/[\u0080-\uffff]/.test(text) ? utf8(text).length : text.length);

/** The whole characters that fit in a 2,000-byte preview. */
export function clip(text: string): string {
  if (text.length * 3 <= preview.length) return text;
  return text.slice(0, encoder.encodeInto(text.slice(0, preview.length + 1), preview).read);
}

/** Something to compute at most once, when it is first needed. */
export function once<T>(compute: () => T): () => T {
  let held: { value: T } | undefined;
  return () => (held ??= { value: compute() }).value;
}
