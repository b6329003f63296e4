import { bodyLimit } from 'hono/body-limit';
import { Refused } from '../access/refusal.js';
import type { ServeQuery } from '../query/serve-query.js';
import { MAX_QUERY_BYTES } from '../query/size-budget.js';
import { sendWhole, wishOf, type GatewayContext } from '../upstream/relay.js';

export const queryLimit = bodyLimit({
  maxSize: MAX_QUERY_BYTES,
  onError(context) {
    // The rest of the body is never read, so the connection cannot serve another request.
    context.header('Connection', 'close');
    throw new Refused('query', `A query can be at most ${MAX_QUERY_BYTES / 1024} KiB.`, 413);
  },
});

export async function answerQuery(context: GatewayContext, query: ServeQuery): Promise<Response> {
  const wish = wishOf(context);
  if (!/^application\/json\b/i.test(context.req.header('Content-Type') ?? '')) {
    throw new Refused('query', 'Send the query as application/json.', 415);
  }
  return sendWhole(context, await query(await context.req.text().catch(() => ''), wish));
}
