import type { Fault } from './faults.js';
import type { Reply } from './reply.js';

export type Outcome = 'open' | 'complete' | 'aborted' | 'failed';

export interface Delivery {
  fault: Fault | undefined;
  pieceBytes: number;
  /** The silence before the first byte, for each megabyte of the answer. */
  buildMsPerMb: number;
  signal: AbortSignal;
  /** Settles when a silent or stalled answer may go on. */
  resumed: Promise<void>;
  onEnd: (outcome: Outcome) => void;
}

const SLOW_PIECE_MS = 300;
const SILENCE_MS = 60_000;
// Cutting a connection loses the bytes in transit, so they are given time to arrive first.
const BEFORE_CUT_MS = 100;

const sizeOf = (parts: Uint8Array[]) => parts.reduce((sum, part) => sum + part.length, 0);

/** Waits for the delay or for `resumed`, whichever is given and comes first. An abort rejects. */
function pause(signal: AbortSignal, delayMs?: number, resumed?: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const finish = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      if (signal.aborted) reject(signal.reason as Error);
      else resolve();
    };
    const timer = delayMs === undefined ? undefined : setTimeout(finish, delayMs);
    signal.addEventListener('abort', finish);
    void resumed?.then(finish);
  });
}

async function* pieces(parts: Uint8Array[], delivery: Delivery, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const { fault, pieceBytes, resumed } = delivery;
  const breaks = fault?.name === 'stalled' || fault?.name === 'cut';
  let bytesToBreak = breaks ? (fault.afterBytes ?? Math.floor(sizeOf(parts) / 2)) : Infinity;

  for (const part of parts) {
    for (let offset = 0; offset < part.length;) {
      if (bytesToBreak === 0) {
        if (fault?.name === 'cut') {
          await pause(signal, BEFORE_CUT_MS);
          throw new TypeError('network error');
        }
        await pause(signal, undefined, resumed);
        bytesToBreak = Infinity;
      }
      if (fault?.name === 'slow') await pause(signal, fault.delayMs ?? SLOW_PIECE_MS);
      // A copy, as from a network: the reader may keep it or hand its buffer on.
      const piece = new Uint8Array(part.subarray(offset, offset + Math.min(pieceBytes, bytesToBreak)));
      offset += piece.length;
      bytesToBreak -= piece.length;
      yield piece;
    }
  }
}

/** Sends a reply as `fetch` would hand it over: in pieces, at the reader's pace, until it is aborted. */
export async function deliver(makeReply: () => Reply, delivery: Delivery): Promise<Response> {
  const { fault, resumed, onEnd } = delivery;
  const cancelled = new AbortController();
  const signal = AbortSignal.any([delivery.signal, cancelled.signal]);
  signal.addEventListener('abort', () => onEnd('aborted'));
  if (signal.aborted) onEnd('aborted');
  signal.throwIfAborted();

  if (fault?.name === 'refused') {
    onEnd('failed');
    throw new TypeError('Failed to fetch');
  }
  if (fault?.name === 'silent') await pause(signal, fault.delayMs ?? SILENCE_MS, resumed);

  const { status, headers, body } = makeReply();
  if (delivery.buildMsPerMb > 0) await pause(signal, (delivery.buildMsPerMb * sizeOf(body)) / 1e6);
  const source = pieces(body, delivery, signal);
  const stream = new ReadableStream<Uint8Array>(
    {
      start: (controller) => signal.addEventListener('abort', () => controller.error(signal.reason)),
      cancel: () => cancelled.abort(),
      async pull(controller) {
        try {
          const next = await source.next();
          if (!next.done) return controller.enqueue(next.value);
          onEnd('complete');
          controller.close();
        } catch (failure) {
          onEnd('failed');
          controller.error(failure);
        }
      },
    },
    { highWaterMark: 0 },
  );
  return new Response(stream, { status, headers });
}
