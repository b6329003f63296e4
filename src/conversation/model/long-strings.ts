// Reads what is too long for one go out of a document's bytes. It loads on first use.
import type { TimeSlice } from '../../async/scheduler.js';
import { PIECE_LENGTH } from '../../text/masking/in-slices.js';
import { type ByteStore, wholeEscapes } from '../reader/byte-store.js';

export { cleanJson, cleanPieces } from './long-outlet.js';

/** The value of the JSON string in a range of bytes, in pieces. Even to join a hundred megabytes would stall the page. */
export async function stringPieces(
  bytes: ByteStore,
  [open, close]: [number, number],
  slice: TimeSlice,
): Promise<string[]> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const pieces: string[] = [];
  let halfEscape = '';
  for (let start = open + 1; start < close - 1; start += PIECE_LENGTH) {
    const json =
      halfEscape + decoder.decode(bytes.slice(start, Math.min(close - 1, start + PIECE_LENGTH)), { stream: true });
    const whole = wholeEscapes(json);
    halfEscape = json.slice(whole.length);
    pieces.push(JSON.parse(`"${whole}"`) as string);
    if (slice.over) await slice.next();
  }
  return pieces;
}
