import { EARLY_REPLY_TYPE, type Notice } from '../../oap/early-reply.js';
import { REFUSAL_HEADER } from '../../oap/errors.js';
import { Refused } from '../access/refusal.js';
import type { Reading } from '../store/bodies.js';
import type { Build } from '../store/build.js';
import { inflate, type OapStore } from '../store/store.js';
import type { Route } from '../store/target.js';
import { UpstreamFailure } from '../upstream/failures.js';
import { acceptsGzip, send, wishOf, type GatewayContext } from '../upstream/relay.js';
import { OapError } from '../upstream/request.js';

export const CONVERSATION_PATH = '/ai-agent/conversations/:id/v1/:route{(?:view|files)}';

/** Grafana's proxy waits 30 seconds for headers, and the widgets as long for each further piece. */
const MAX_SILENCE_MS = 15_000;
const QUEUE_CHECK_MS = 500;

async function answersWithin({ answered }: Build, waitMs: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<false>((resolve) => (timer = setTimeout(resolve, waitMs, false)));
  return Promise.race([answered.then(() => true), timeout]).finally(() => clearTimeout(timer));
}

/** Gives a notice when the build enters or leaves the queue, and after each long silence. Ends when OAP answers. */
async function* noticesOf(build: Build, signal: AbortSignal): AsyncGenerator<Notice> {
  let told = { isQueued: false, atMs: performance.now() };
  while (!(await answersWithin(build, QUEUE_CHECK_MS))) {
    signal.throwIfAborted();
    const now = { isQueued: build.queue.isWaiting(build), atMs: performance.now() };
    if (now.isQueued === told.isQueued && now.atMs - told.atMs < MAX_SILENCE_MS) continue;
    told = now;
    yield { isQueued: now.isQueued };
  }
}

function failureNotice(error: unknown): Notice {
  if (error instanceof OapError) return { status: error.status, headers: error.reply.headers };
  if (error instanceof UpstreamFailure) return { status: 502, headers: { [REFUSAL_HEADER]: error.fault ?? '' } };
  return { status: 500 };
}

/** The format is described in `early-reply.ts`. */
async function* earlyBody(first: Notice, notices: AsyncIterable<Notice>, { gzipped }: Reading) {
  const line = (notice: Notice) => Buffer.from(`${JSON.stringify(notice)}\n`);
  try {
    yield line(first);
    for await (const notice of notices) yield line(notice);
  } catch (error) {
    yield line(failureNotice(error));
    return;
  }
  yield line({ status: 200 });
  yield* gzipped;
}

async function sendBody(context: GatewayContext, { build, gzipped, behindForMs }: Reading): Promise<Response> {
  const type = await build.answered;
  const headers = {
    etag: build.etag,
    // A browser's cache is on its disk, where a secret would outlast the page.
    'cache-control': build.settings.masker ? 'private, no-cache' : 'no-store',
    // Always sent, since a 304 leaves a browser with the old value of any header that it lacks.
    'retry-after': String(Math.ceil(behindForMs / 1000)),
  };
  if (build.state === 'whole' && context.req.header('If-None-Match')?.includes(build.etag))
    return send(context, 304, headers, []);
  return acceptsGzip(context)
    ? send(context, 200, { ...headers, 'content-type': type, 'content-encoding': 'gzip' }, gzipped)
    : send(context, 200, { ...headers, 'content-type': type }, inflate(gzipped));
}

/** @param takesReloads Whether a caller can make OAP build a document again. */
export function conversationRoute(
  store: OapStore,
  takesReloads = true,
): (context: GatewayContext) => Promise<Response> {
  return async (context) => {
    const { req } = context;
    // Hono answers HEAD by running the GET handler, which would make OAP build a whole document.
    if (req.method !== 'GET') throw new Refused('query', 'Only GET is served here.', 405);
    const { id, route } = req.param() as { id: string; route: Route };
    const wish = wishOf(context);
    wish.isReload &&= takesReloads;
    const reading = await store.open(route, id, new URL(req.url).searchParams, wish);
    if (!req.header('Accept')?.includes(EARLY_REPLY_TYPE)) return sendBody(context, reading);

    const notices = noticesOf(reading.build, wish.signal);
    const first = await notices.next();
    if (first.done) return sendBody(context, reading);
    const headers = { 'content-type': EARLY_REPLY_TYPE, 'x-accel-buffering': 'no' };
    return send(context, 202, headers, earlyBody(first.value, notices, reading));
  };
}
