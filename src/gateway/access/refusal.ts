import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { NO_SUCH_AGENT, REFUSAL_HEADER, type Refusal } from '../../oap/errors.js';

const RETRY_AFTER_SECONDS = 10;

/** A request that does not reach OAP. The message tells the operator why, and which flag would let it. */
export class Refused extends Error {
  constructor(
    readonly kind: Refusal | 'busy',
    message: string,
    readonly status: ContentfulStatusCode = 403,
    /** The aliases of the refused fields, when the rest of the query could be served. */
    readonly aliases?: string[],
  ) {
    super(message);
  }
}

export const conversationsOff = () =>
  new Refused('conversations', 'Conversations are off. Start the gateway with --allow-conversations.');

export const otherAgent = () => new Refused('service', 'This is not an agent that the gateway serves. See --service.');

export const noServiceFound = (services: string[]) =>
  new Refused('no-service', `OAP has no agent “${services.join('” or “')}”. Check --service, letter for letter.`);

/** Its status is 400 because widgets then read the GraphQL errors, and send the rest of the batch again. */
export const noSuchAgent = (aliases: string[]) => new Refused('service', NO_SUCH_AGENT, 400, aliases);

/** One body that reads both as problem+json, like OAP's routes, and as a GraphQL reply. */
export function problemBody(status: number, detail: string, aliases?: string[]): object {
  const errors = aliases?.map((alias) => ({ message: detail, path: [alias] })) ?? [{ message: detail }];
  return { status, detail, errors };
}

export const problem = (context: Context, status: ContentfulStatusCode, detail: string, aliases?: string[]): Response =>
  context.json(problemBody(status, detail, aliases), status);

export function refusalReply(context: Context, { kind, status, message, aliases }: Refused): Response {
  context.header(REFUSAL_HEADER, kind);
  if (status === 429) context.header('Retry-After', String(RETRY_AFTER_SECONDS));
  return problem(context, status, message, aliases);
}
