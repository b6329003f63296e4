import { problemReply, statusReply, textReply, type Reply } from './reply.js';

export type Route = 'graphql' | 'view' | 'files';

export const FAULTS = {
  refused: 'the connection fails',
  slow: 'a wait before every piece of the answer',
  silent: 'a minute passes before the first byte',
  stalled: 'the answer stops halfway, and the connection stays open',
  cut: 'the connection breaks halfway',
  '401': 'a proxy wants a login',
  '403': 'a proxy forbids the request',
  '404': 'nothing is at this path',
  '429': 'too many requests, with Retry-After',
  '500': 'storage has failed',
  '503': 'the request ran out of time',
  html: 'a login page, with status 200',
};

export type FaultName = keyof typeof FAULTS;

export interface Fault {
  name: FaultName;
  /** Only this route fails. By default all do. */
  route?: Route;
  /** How many requests fail before the server recovers. */
  times?: number;
  /** For `slow` (300 before each piece) and `silent` (60,000). */
  delayMs?: number;
  /** Where `stalled` and `cut` strike. By default in the middle. */
  afterBytes?: number;
  /** The `Retry-After` header of a failing status. 429 has `2` by default. */
  retryAfter?: string | number;
}

const LOGIN_PAGE = '<!doctype html><html lang="en"><title>Sign in</title><h1>Sign in to continue</h1></html>';

const OAP_PROBLEMS: Record<number, string> = {
  500: 'the storage did not answer',
  503: 'the request took longer than the 120 seconds allowed',
};

/** The answer that takes the place of OAP's own, for the faults that have one. */
export function faultReply({ name, retryAfter }: Fault, route: Route | undefined): Reply | undefined {
  if (name === 'html') return textReply(200, LOGIN_PAGE, 'text/html; charset=utf-8');
  const status = Number(name);
  if (!status) return undefined;
  const detail = route !== 'graphql' && OAP_PROBLEMS[status];
  const reply = detail ? problemReply(status, detail) : statusReply(status);
  if (retryAfter !== undefined || status === 429) reply.headers['retry-after'] = String(retryAfter ?? 2);
  return reply;
}
