import { timedOut, unreachable } from './errors.js';

/** The gateway sets it on its replies, so that widgets need not try a route that OAP itself lacks. */
export const LEDGER_HEADER = 'Oap-Gateway-Ledgers';

export type Fetch = (url: string, init?: RequestInit) => Promise<Response>;

/** Looked up at each call, so that a host's later wrapper around `fetch` is used. */
export const pageFetch: Fetch = (url, init) => fetch(url, init);

/** Settles as `work` does, unless it is aborted or takes too long. A host's fetch may ignore its signal. */
export function withTimeout<T>(
  work: Promise<T>,
  signal: AbortSignal,
  seconds: number,
  timeoutError = timedOut,
): Promise<T> {
  let cleanUp: () => void;
  return new Promise<T>((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    const timer = setTimeout(() => reject(timeoutError(seconds)), seconds * 1000);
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
