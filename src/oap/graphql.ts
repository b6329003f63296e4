import { WidgetError } from '../widget-error.js';
import { httpError, loginPage, notOap } from './errors.js';
import { send, withTimeout, type Fetch } from './http.js';
import { toRequest, type Question } from './question.js';

/** OAP gives up after 10 seconds by default; the rest is for proxies and slow links. */
const TIMEOUT_SECONDS = 30;
const HEADERS = { accept: 'application/graphql-response+json, application/json', 'content-type': 'application/json' };

export interface Reply {
  data?: Record<string, unknown> | null;
  errors?: readonly { message?: string; path?: readonly (string | number)[] }[];
}

/** Undefined for a body that is not a GraphQL reply. */
async function readReply(response: Response): Promise<Reply | undefined> {
  const reply = (await response.json().catch(() => undefined)) as Reply | null | undefined;
  return reply && typeof (reply.data ?? {}) === 'object' && Array.isArray(reply.errors ?? [])
    ? { data: reply.data, errors: reply.errors ?? undefined }
    : undefined;
}

async function exchange(fetch: Fetch, url: string, init: RequestInit): Promise<Reply> {
  // A host's fetch may add to the headers that it is given.
  const response = await send(fetch, url, { method: 'POST', headers: { ...HEADERS }, ...init });
  if (!response.ok) {
    // OAP reports an unknown field as 400 with GraphQL errors.
    const errors = response.status === 400 ? (await readReply(response))?.errors : undefined;
    if (errors?.length) return { errors };
    throw httpError(response, url);
  }
  const reply = await readReply(response);
  if (reply) return reply;
  throw /html/i.test(response.headers.get('Content-Type') ?? '') ? loginPage() : notOap();
}

/** Asks all the questions in one aliased query. GraphQL errors are returned; every other failure is thrown. */
export async function post(
  fetch: Fetch,
  url: string,
  questions: Question[],
  wanted: AbortSignal,
  isReload = false,
): Promise<Reply> {
  const request = new AbortController();
  const signal = AbortSignal.any([wanted, request.signal]);
  try {
    return await withTimeout(
      exchange(fetch, url, {
        body: JSON.stringify(toRequest(questions)),
        signal,
        ...(isReload && { cache: 'reload' }),
      }),
      signal,
      TIMEOUT_SECONDS,
    );
  } catch (error) {
    request.abort();
    throw error instanceof WidgetError || wanted.aborted ? error : notOap();
  }
}
