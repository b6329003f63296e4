import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { REFUSAL_HEADER, type Refusal } from '../oap/errors.js';

/** A request that does not reach OAP. The message tells the operator why, and which flag would let it. */
export class Refused extends Error {
  constructor(
    readonly kind: Refusal,
    message: string,
    readonly status: ContentfulStatusCode = 403,
  ) {
    super(message);
  }
}

export const conversationsOff = () =>
  new Refused('conversations', 'Conversations are off. Start the gateway with --allow-conversations.');

export const otherAgent = () => new Refused('service', 'This is not an agent that the gateway serves. See --service.');

/** One body that reads both as problem+json, like OAP's routes, and as a GraphQL reply. */
export function problem(context: Context, status: ContentfulStatusCode, detail: string): Response {
  return context.json({ status, detail, errors: [{ message: detail }] }, status);
}

export function refusalReply(context: Context, { kind, status, message }: Refused): Response {
  context.header(REFUSAL_HEADER, kind);
  return problem(context, status, message);
}
