import { ClientError, GraphQLClient } from 'graphql-request';
import { WidgetError } from '../widget-error.js';
import { httpError, loginPage, notOap } from './errors.js';
import { send, within, type Fetch } from './http.js';
import { toRequest, type Question } from './question.js';

/** OAP gives up after 10 seconds by default; the rest is for proxies and slow links. */
const TIMEOUT_SECONDS = 30;

export interface Reply {
  data?: Record<string, unknown> | null;
  errors?: readonly { message?: string; path?: readonly (string | number)[] }[];
}

/** Asks all the questions in one aliased query. GraphQL errors are returned; every other failure is thrown. */
export async function post(fetch: Fetch, url: string, questions: Question[], wanted: AbortSignal): Promise<Reply> {
  const request = new AbortController();
  const signal = AbortSignal.any([wanted, request.signal]);
  let isWebPage = false;
  const client = new GraphQLClient(url, {
    errorPolicy: 'all',
    excludeOperationName: true,
    // Hosts' wrappers expect a string and plain headers, not the URL and Headers that the library passes.
    async fetch(_url, init) {
      const headers = Object.fromEntries(new Headers(init?.headers));
      const response = await send(fetch, url, { method: 'POST', headers, body: init?.body, signal });
      // OAP reports an unknown field as 400 with GraphQL errors.
      if (!response.ok && response.status !== 400) throw httpError(response, url);
      isWebPage = /html/i.test(response.headers.get('Content-Type') ?? '');
      return response;
    },
  });
  try {
    return await within(client.rawRequest<Reply['data']>(toRequest(questions)), signal, TIMEOUT_SECONDS);
  } catch (error) {
    request.abort();
    if (error instanceof WidgetError || wanted.aborted) throw error;
    if (!(error instanceof ClientError)) throw isWebPage ? loginPage() : notOap();
    if (error.response.errors?.length) return { errors: error.response.errors };
    throw httpError(error.response, url);
  }
}
