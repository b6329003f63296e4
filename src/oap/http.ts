import type { WidgetError } from '../widget-error.js';
import { httpError, stalled, timedOut, unreachable } from './errors.js';

export type Fetch = (url: string, init?: RequestInit) => Promise<Response>;

/** Looked up at each call, so that a host's later wrapper around `fetch` is used. */
export const pageFetch: Fetch = (url, init) => fetch(url, init);

/** OAP is silent until it has built a whole document, and gives up after 120 seconds by default. */
const FIRST_BYTE_SECONDS = 150;
const STALL_SECONDS = 30;

/** Settles as `work` does, unless it is aborted or takes too long. A host's fetch may ignore its signal. */
export function within<T>(work: Promise<T>, signal: AbortSignal, seconds: number, late = timedOut): Promise<T> {
  let cleanUp: () => void;
  return new Promise<T>((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    const timer = setTimeout(() => reject(late(seconds)), seconds * 1000);
    signal.addEventListener('abort', abort);
    cleanUp = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    };
    if (signal.aborted) abort();
    work.then(resolve, reject);
  }).finally(() => cleanUp());
}

/** `fetch`, with a failure to connect explained. */
export async function send(fetch: Fetch, url: string, init: RequestInit): Promise<Response> {
  try {
    return await fetch(url, init);
  } catch (error) {
    throw init.signal?.aborted ? error : unreachable(url);
  }
}

export interface Download {
  fetch: Fetch;
  url: string;
  signal: AbortSignal;
  /** Gives a better error for a status that means something special on this route. */
  explain?: (response: Response) => WidgetError | undefined;
}

/** The body of a long download. Its reads fail when it stalls, and cancelling it ends the request. */
export async function download({ fetch, url, signal: wanted, explain }: Download): Promise<ReadableStream<Uint8Array>> {
  const request = new AbortController();
  const signal = AbortSignal.any([wanted, request.signal]);
  const giveUp = (error: unknown): never => {
    request.abort();
    throw error;
  };

  const response = await within(send(fetch, url, { signal }), signal, FIRST_BYTE_SECONDS).catch(giveUp);
  if (!response.ok) giveUp(explain?.(response) ?? httpError(response, url));
  const reader = (response.body ?? new Blob().stream()).getReader();
  signal.addEventListener('abort', () => void reader.cancel().catch(() => {}));
  return new ReadableStream<Uint8Array>({
    async pull(stream) {
      const { done, value } = await within(reader.read(), signal, STALL_SECONDS, stalled).catch(giveUp);
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: () => request.abort(),
  });
}
