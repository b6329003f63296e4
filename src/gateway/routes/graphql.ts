import { Refused } from '../access/refusal.js';
import type { OapStore } from '../store/store.js';
import { sendWhole, wishOf, type GatewayContext } from '../upstream/relay.js';

export function graphqlRoute(store: OapStore): (context: GatewayContext) => Promise<Response> {
  return async (context) => {
    const wish = wishOf(context);
    if (!/^application\/json\b/i.test(context.req.header('Content-Type') ?? '')) {
      throw new Refused('query', 'Send the query as application/json.', 415);
    }
    return sendWhole(context, await store.query(await context.req.text().catch(() => ''), wish));
  };
}
