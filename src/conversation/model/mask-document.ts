import { TimeSlice } from '../../async/scheduler.js';
import { JsonStreamMasker } from '../../text/masking/json-stream.js';
import type { Masker } from '../../text/masking/masker.js';
import { isIdField } from './id-fields.js';

/** How much of a document is masked before the time is checked. */
const PIECE_BYTES = 65_536;

export async function maskDocument(chunks: Uint8Array[], masker: Masker): Promise<Uint8Array[]> {
  const stream = new JsonStreamMasker(masker, isIdField);
  const slice = new TimeSlice();
  const pieces: Uint8Array[] = [];
  for (const chunk of chunks) {
    for (let offset = 0; offset < chunk.length; offset += PIECE_BYTES) {
      pieces.push(await stream.push(chunk.subarray(offset, offset + PIECE_BYTES)));
      if (slice.over) await slice.next();
    }
  }
  return [...pieces, await stream.end()];
}
