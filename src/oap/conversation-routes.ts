// Finding one conversation in OAP, and downloading its document and its stored files.
import { str } from '../text/locale.js';
import type { TimeRange } from '../time/range.js';
import { DAY_MS } from '../time/zone.js';
import { excerpt, WidgetError } from '../widget-error.js';
import type { Demand, OapClient } from './client.js';
import { listConversations, type ConversationRow } from './conversation-list.js';
import { download } from './download.js';
import { allRetention, allRuntimes } from './retention.js';
import { findAgent, type Server } from './server.js';
import { WINDOW_MS, windowsOf } from './windows.js';

/** Rounds are read newest first by activity, and a few can share a time. */
const HEAD_ROUNDS = 20;
/** How many windows each request of a lookup covers. Nearly every conversation is in the first. */
const WINDOWS_PER_REQUEST = [1, 4, Infinity];
/** Each runtime that might hold a copy costs a query, so an agent with more than this is not searched for copies. */
const MAX_RUNTIMES_ASKED = 10;

/** `service` and `instance` are empty until `locate` has filled them in. */
export interface ConversationAddress {
  service: string;
  instance: string;
  conversation: string;
  coldStage: boolean;
}

/** The conversation was sent by more than one runtime, and the reader has to choose. */
export class SeveralSenders extends WidgetError {
  constructor(readonly senders: string[]) {
    super('ambiguous-sender', ({ msg }) =>
      msg('Several runtimes sent this conversation. Choose one, or set conversation-instance.'),
    );
  }
}

function unknownConversation({ service, instance, conversation }: ConversationAddress): WidgetError {
  const [id, sender] = [excerpt(conversation), excerpt(instance ? `${service} / ${instance}` : service)];
  return new WidgetError('unknown-conversation', ({ msg }) =>
    msg(str`OAP has no conversation “${id}” from “${sender}”. Check both names; it may also have expired.`),
  );
}

async function rowIn(client: OapClient, server: Server, address: ConversationAddress, window: TimeRange, ask: Demand) {
  const rows = await listConversations(client, server, { ...address, limit: HEAD_ROUNDS }, window, ask, 'lookup');
  return rows.find(({ conversation }) => conversation === address.conversation);
}

/** Looks back from the present until it finds the conversation, or has passed `sinceMs`. */
async function newestRow(client: OapClient, server: Server, address: ConversationAddress, ask: Demand, sinceMs = 0) {
  const windows = windowsOf(allRetention(server)).filter(({ toMs }, index) => index === 0 || toMs > sinceMs - DAY_MS);
  for (const count of WINDOWS_PER_REQUEST) {
    const rows = await Promise.all(windows.splice(0, count).map((each) => rowIn(client, server, address, each, ask)));
    const row = rows.find(Boolean);
    if (row) return row;
  }
  return undefined;
}

/** Where another sender's copy of this conversation would have rounds: from its start, if that fits. */
function windowOfCopies({ from, to }: ConversationRow): TimeRange {
  const fromMs = Math.max(from, to - WINDOW_MS);
  return { fromMs, toMs: fromMs + WINDOW_MS };
}

/** Fills in the agent and the sender where they were left out. */
export async function locate(
  client: OapClient,
  address: ConversationAddress,
  ask: Demand,
): Promise<ConversationAddress> {
  if (address.service && address.instance) return address;
  return client.withServer(ask, async (server) => {
    const agent = findAgent(server, address.service);
    const named = { ...address, service: agent.name };
    if (named.instance) return named;

    const [row, runtimes] = await Promise.all([
      newestRow(client, server, named, ask),
      allRuntimes(client, server, agent, ask),
    ]);
    if (!row) throw unknownConversation(named);
    // OAP folds all senders into the row of the one that got furthest. The others show only when asked for by name.
    const instance = row.serviceInstanceName;
    if (runtimes.length > MAX_RUNTIMES_ASKED) return { ...named, instance };
    const others = runtimes.map(({ name }) => name).filter((name) => name !== instance);
    const copies = await Promise.all(
      others.map((instance) => rowIn(client, server, { ...named, instance }, windowOfCopies(row), ask)),
    );
    if (copies.some(Boolean))
      throw new SeveralSenders([instance, ...others.filter((_, index) => copies[index])].sort());
    return { ...named, instance };
  });
}

/**
 * The newest round that OAP lists, which is much cheaper to ask for than the document.
 * @param activeMs The last activity that is already known, if any.
 */
export function listedRound(
  client: OapClient,
  address: ConversationAddress,
  ask: Demand,
  activeMs?: number,
): Promise<number | undefined> {
  return client.withServer(
    { signal: ask.signal },
    async (server) => (await newestRow(client, server, address, ask, activeMs))?.round,
  );
}

async function downloadRoute(
  client: OapClient,
  address: ConversationAddress,
  route: 'view' | 'files',
  parameters: [string, string | number][],
  signal: AbortSignal,
): Promise<ReadableStream<Uint8Array>> {
  const { service, instance, conversation, coldStage } = address;
  const query = [
    ['service', service],
    ['instance', instance],
    ...(coldStage ? [['coldStage', 'true']] : []),
    ...parameters,
  ]
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join('&');
  const url = `${client.endpoint}/ai-agent/conversations/${encodeURIComponent(conversation)}/v1/${route}?${query}`;
  let isMissing = false;
  const explain = ({ status, headers }: Response) => {
    isMissing = status === 404 || status === 405;
    if (!isMissing) return undefined;
    if (headers.get('Content-Type')?.includes('problem+json')) return unknownConversation(address);
    return new WidgetError('not-found', ({ msg }) =>
      msg(
        'The conversation route is missing (404). Check that the proxy passes /ai-agent/, and that OAP has conversations switched on.',
      ),
    );
  };
  try {
    return await download({ fetch: client.fetch, url, signal, explain });
  } catch (error) {
    // A misspelled agent and an old OAP look the same from here, and have better messages.
    if (isMissing) {
      await client
        .withServer({ signal }, (server) => findAgent(server, service))
        .catch((cause: WidgetError) => {
          if (cause.code === 'unknown-agent' || cause.code === 'old-oap') throw cause;
        });
    }
    throw error;
  }
}

export function downloadView(client: OapClient, address: ConversationAddress, signal: AbortSignal) {
  return downloadRoute(client, address, 'view', [], signal);
}

/** @param seqs At most 32. */
export function downloadFiles(
  client: OapClient,
  address: ConversationAddress,
  session: string,
  seqs: number[],
  signal: AbortSignal,
) {
  return downloadRoute(
    client,
    address,
    'files',
    [['session', session], ...seqs.map((seq): [string, number] => ['seq', seq])],
    signal,
  );
}
