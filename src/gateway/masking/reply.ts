// The replies of the two conversation routes, masked as they stream. Bytes go in and come out uncompressed.
import { isIdField } from '../../conversation/model/id-fields.js';
import { JsonStreamMasker } from '../../text/masking/json-stream.js';
import type { Masker } from '../../text/masking/masker.js';

export { maskFiles } from './files.js';
export type { FetchStoredFiles } from './session-files.js';

/** A conversation's document. If the reply breaks off, what was held back never goes out. */
export async function* maskView(reply: AsyncIterable<Uint8Array>, masker: Masker): AsyncGenerator<Uint8Array> {
  const stream = new JsonStreamMasker(masker, isIdField);
  for await (const piece of reply) {
    const masked = await stream.push(piece);
    if (masked.length > 0) yield masked;
  }
  yield await stream.end();
}
