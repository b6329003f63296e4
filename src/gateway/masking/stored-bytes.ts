import type { TimeSlice } from '../../async/scheduler.js';
import { hintsIn } from '../../text/masking/byte-hints.js';
import { maskBody, PIECE_LENGTH } from '../../text/masking/in-slices.js';
import type { Masker } from '../../text/masking/masker.js';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Masks a record or a prompt of any size without holding up other requests. What has no secret is returned as it came. */
export async function maskStored(bytes: Uint8Array, masker: Masker, slice: TimeSlice): Promise<Uint8Array> {
  if (slice.over) await slice.next();
  if (bytes.length <= PIECE_LENGTH && !masker.hasOwnPatterns && hintsIn(bytes).length === 0) return bytes;
  const text = decoder.decode(bytes);
  const masked = await maskBody(text, masker, slice);
  return masked === text ? bytes : Buffer.from(masked);
}
