// Asks the gateway for ledgers. Use these only where `OapClient.servesLedgers` is true.
import type { OapClient } from '../../oap/client.js';
import type { ConversationAddress } from '../../oap/conversation-routes.js';
import { httpError, notOap } from '../../oap/errors.js';
import { send, withTimeout } from '../../oap/http.js';
import type { TimeRange } from '../../time/range.js';
import type { Ledger } from './ledger.js';
import type { PriceCuts, Spend } from './spend.js';

export const SPEND_PATH = '/ai-agent/spend';
export const MAX_SPEND_ROWS = 1000;
/** The work waits behind readers, and then OAP has to build a whole document. */
const TIMEOUT_SECONDS = 300;

export interface SpendRequest {
  range: TimeRange;
  cuts: PriceCuts;
  coldStage: boolean;
  /** False asks only for what the gateway already knows. True takes one conversation, and waits for its ledger. */
  measure: boolean;
  conversations: { service: string; instance: string; conversation: string; round: number }[];
}

export interface SpendReply {
  /** In the order asked. Null for a conversation that has not been measured up to its round. */
  spends: (Spend | null)[];
}

async function ask<Reply>(client: OapClient, path: string, signal: AbortSignal, body?: object): Promise<Reply> {
  const url = client.endpoint + path;
  const post = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const read = async () => {
    const response = await send(client.send, url, { signal, ...post });
    if (!response.ok) throw httpError(response, url);
    return (await response.json().catch(() => Promise.reject(notOap()))) as Reply;
  };
  return withTimeout(read(), signal, TIMEOUT_SECONDS);
}

/** The ledger of this round, or of a later one. */
export async function askLedger(
  client: OapClient,
  { service, instance, conversation, coldStage }: ConversationAddress,
  round: number,
  signal: AbortSignal,
): Promise<Ledger> {
  const query = new URLSearchParams({ service, instance, coldStage: String(coldStage), round: String(round) });
  const path = `/ai-agent/conversations/${encodeURIComponent(conversation)}/v1/ledger?${query.toString()}`;
  const ledger = await ask<Ledger | null>(client, path, signal);
  if (!Array.isArray(ledger?.calls)) throw notOap();
  return ledger;
}

export async function askSpends(
  client: OapClient,
  request: SpendRequest,
  signal: AbortSignal,
): Promise<(Spend | null)[]> {
  const reply = await ask<SpendReply | null>(client, SPEND_PATH, signal, request);
  if (reply?.spends?.length !== request.conversations.length) throw notOap();
  if (request.measure && !reply.spends.every(Boolean)) throw notOap();
  return reply.spends;
}
