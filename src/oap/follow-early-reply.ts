import type { Notice } from './early-reply.js';
import { notOap } from './errors.js';

const NEWLINE = 0x0a;

type Read = () => Promise<ReadableStreamReadResult<Uint8Array>>;

function gunzip(first: Uint8Array, read: Read): ReadableStream<Uint8Array> {
  const gzipped = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(first),
    async pull(stream) {
      const { done, value } = await read();
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
  return gzipped.pipeThrough(new DecompressionStream('gzip') as ReadableWritablePair<Uint8Array, Uint8Array>);
}

function parseNotice(line: string): Notice {
  try {
    return { ...(JSON.parse(line) as Notice) };
  } catch {
    throw notOap();
  }
}

/** Reads the notices of the gateway's early reply, and gives the reply that it would have sent without them. */
export async function followEarlyReply(read: Read, onQueue: (isQueued: boolean) => void): Promise<Response> {
  let line = '';
  for (let piece = await read(); !piece.done; piece = await read()) {
    for (const [index, byte] of piece.value.entries()) {
      line += String.fromCharCode(byte);
      if (byte !== NEWLINE) continue;
      const notice = parseNotice(line);
      line = '';
      if (!('status' in notice)) onQueue(notice.isQueued);
      else return new Response(notice.status === 200 ? gunzip(piece.value.subarray(index + 1), read) : null, notice);
    }
  }
  throw notOap();
}
