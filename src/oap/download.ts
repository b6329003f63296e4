import { Deferred } from '../async/deferred.js';
import { str } from '../text/locale.js';
import { WidgetError } from '../widget-error.js';
import type { Delivery } from './delivery.js';
import { EARLY_REPLY_TYPE } from './early-reply.js';
import { httpError } from './errors.js';
import { send, withTimeout, type Fetch } from './http.js';

/** OAP is silent until it has built a whole document, and gives up after 120 seconds by default. */
const FIRST_BYTE_SECONDS = 150;
const STALL_SECONDS = 30;

const EARLY_REPLY_CODE = new Deferred(() => import('./follow-early-reply.js'));

function stalled(seconds: number): WidgetError {
  return new WidgetError('stalled', ({ msg }) =>
    msg(str`The download stalled: nothing came for ${seconds} seconds. Check the network, then try again.`),
  );
}

export interface Download {
  fetch: Fetch;
  url: string;
  signal: AbortSignal;
  isReload?: boolean;
  /** Given for a request to OAP or the gateway, and kept up to date. */
  delivery?: Delivery;
  /** Gives a better error for a status that means something special on this route. */
  explain?: (response: Response) => WidgetError | undefined;
}

/** The body of a long download. Its reads fail when it stalls, and cancelling it ends the request. */
export async function download({
  fetch,
  url,
  signal: callerSignal,
  isReload,
  delivery,
  explain,
}: Download): Promise<ReadableStream<Uint8Array>> {
  const request = new AbortController();
  const signal = AbortSignal.any([callerSignal, request.signal]);
  const giveUp = (error: unknown): never => {
    request.abort();
    throw error;
  };

  const readFrom = (reader: ReadableStreamDefaultReader<Uint8Array>) =>
    withTimeout(reader.read(), signal, STALL_SECONDS, stalled).catch(giveUp);

  const init: RequestInit = {
    signal,
    ...(isReload && { cache: 'reload' }),
    ...(delivery && { headers: { accept: `${EARLY_REPLY_TYPE}, */*` } }),
  };
  let response = await withTimeout(send(fetch, url, init), signal, FIRST_BYTE_SECONDS).catch(giveUp);
  if (delivery && response.status === 202 && response.body) {
    const early = response.body.getReader();
    response = await EARLY_REPLY_CODE.load()
      .then(({ followEarlyReply }) =>
        followEarlyReply(
          () => readFrom(early),
          (isQueued) => delivery.noteQueue(isQueued),
        ),
      )
      .catch(giveUp);
  }
  delivery?.noteReply(response);
  if (!response.ok) giveUp(explain?.(response) ?? httpError(response, url));
  const reader = (response.body ?? new Blob().stream()).getReader();
  const cancel = () => void reader.cancel().catch(() => {});
  signal.addEventListener('abort', cancel);
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(stream) {
      const { done, value } = await readFrom(reader);
      if (!done) return stream.enqueue(value);
      // The browser keeps a combined signal, and all that it leads to, for as long as it has a listener.
      signal.removeEventListener('abort', cancel);
      stream.close();
    },
    cancel: () => request.abort(),
  };
  // Reading ahead would copy megabytes before the first steps are drawn.
  return new ReadableStream(source, { highWaterMark: 0 });
}
