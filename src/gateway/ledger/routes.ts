// The gateway's own two routes below /oap: one conversation's ledger, and what many used within a range.
import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { compress } from 'hono/compress';
import { parseJson } from '../../conversation/content/json-value.js';
import { SPEND_PATH, type SpendReply } from '../../conversation/ledger/gateway-routes.js';
import { spendWithin } from '../../conversation/ledger/spend.js';
import type { ConversationAddress } from '../../oap/conversation-routes.js';
import { LEDGER_HEADER } from '../../oap/http.js';
import { ENGLISH } from '../../text/locale.js';
import { WidgetError } from '../../widget-error.js';
import { problem, Refused } from '../access/refusal.js';
import { LedgerStore, type LedgerSource } from './ledger-store.js';
import { parseSpendRequest } from './spend-request.js';

export const LEDGER_PATH = '/ai-agent/conversations/:id/v1/ledger';
const MAX_BODY_BYTES = 2 ** 20;

function addressOf({ req }: Context): ConversationAddress {
  const { service, instance, coldStage = '' } = req.query();
  if (!service || !instance) throw new Refused('query', 'service and instance are required.', 400);
  return { service, instance, conversation: req.param('id')!, coldStage: coldStage.toLowerCase() === 'true' };
}

/** A conversation that cannot be read is no fault of the gateway's. */
async function reply(context: Context, work: () => Promise<object>): Promise<Response> {
  try {
    return context.json(await work());
  } catch (error) {
    if (context.req.raw.signal.aborted) return context.body(null, 408);
    if (error instanceof WidgetError) return problem(context, 502, error.describe(ENGLISH));
    throw error;
  }
}

/** Mount it before the other routes below /oap, whose replies it marks. */
export function ledgerRoutes(source: LedgerSource): Hono {
  const store = new LedgerStore(source);
  const onError = (context: Context) => {
    context.header('Connection', 'close');
    throw new Refused('query', `A request can be at most ${MAX_BODY_BYTES / 1024} KiB.`, 413);
  };
  return new Hono()
    .use((context, next) => {
      context.res.headers.set(LEDGER_HEADER, '1');
      return next();
    })
    .get(LEDGER_PATH, compress(), (context) => {
      // Hono answers HEAD by running the GET handler, which would make OAP build a whole document.
      if (context.req.method !== 'GET') throw new Refused('query', 'Only GET is served here.', 405);
      const address = addressOf(context);
      const round = Number(context.req.query('round') ?? 0);
      if (!Number.isInteger(round)) throw new Refused('query', 'round must be a whole number.', 400);
      return reply(context, () =>
        store.measure(address, round, { signal: context.req.raw.signal, priority: 'reader' }),
      );
    })
    .post(SPEND_PATH, bodyLimit({ maxSize: MAX_BODY_BYTES, onError }), compress(), async (context) => {
      const { conversations, coldStage, range, cuts, measure } = parseSpendRequest(parseJson(await context.req.text()));
      const job = { signal: context.req.raw.signal, priority: 'background' } as const;
      const spendOf = async ({ service, instance, conversation, round }: (typeof conversations)[number]) => {
        const address = { service, instance, conversation, coldStage };
        const ledger = measure ? await store.measure(address, round, job) : store.known(address, round);
        return ledger ? spendWithin(ledger, range, cuts) : null;
      };
      return reply(context, async (): Promise<SpendReply> => ({
        spends: await Promise.all(conversations.map(spendOf)),
      }));
    });
}
