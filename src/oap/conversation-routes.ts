// Finding one conversation in OAP, and downloading its document and its stored files.
import { str } from '../text/locale.js';
import type { TimeRange } from '../time/range.js';
import { DAY_MS } from '../time/zone.js';
import { excerpt, hasErrorCode, WidgetError } from '../widget-error.js';
import type { Demand, OapClient } from './client.js';
import { listConversations, type ConversationRow } from './conversation-list.js';
import { Delivery } from './delivery.js';
import { download, type Download } from './download.js';
import { allRetention, allRuntimes } from './retention.js';
import { findAgent, isAllAgents, type ServerFacts } from './server.js';
import { MAX_QUERY_RANGE_MS, splitForStorage } from './storage-limit.js';

/** How many rounds to read to find the newest. OAP sorts them by time, and several can have the same time. */
const LOOKUP_ROUNDS = 20;
/**
 * A lookup goes back through OAP's retention in ranges of 85 days: first one, which nearly always has the conversation,
 * then four more, then all the rest.
 */
const RANGES_PER_REQUEST = [1, 4, Infinity];
/**
 * Several runtimes can send the same conversation. Checking for that costs a query per runtime, so it is skipped for an
 * agent with more than this.
 */
const MAX_RUNTIMES_ASKED = 10;

/** `service` and `instance` are empty until `locateConversation` has filled them in. */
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

async function findRow(
  client: OapClient,
  server: ServerFacts,
  address: ConversationAddress,
  range: TimeRange,
  demand: Demand,
) {
  const rows = await listConversations(client, server, { ...address, limit: LOOKUP_ROUNDS }, range, demand, 'lookup');
  return rows.find(({ conversation }) => conversation === address.conversation);
}

/**
 * Looks back from the present until it finds the conversation, or has passed `sinceMs`.
 * @param services The agents to look under, in place of the address's own.
 */
export async function newestRow(
  client: OapClient,
  server: ServerFacts,
  address: ConversationAddress,
  demand: Demand,
  { sinceMs = 0, services = [address.service] } = {},
): Promise<(ConversationRow & { service: string }) | undefined> {
  const ranges = splitForStorage(allRetention(server)).filter(
    ({ toMs }, index) => index === 0 || toMs > sinceMs - DAY_MS,
  );
  const findIn = (range: TimeRange) =>
    services.map(async (service) => {
      const row = await findRow(client, server, { ...address, service }, range, demand);
      return row && { ...row, service };
    });
  for (const count of RANGES_PER_REQUEST) {
    const row = (await Promise.all(ranges.splice(0, count).flatMap(findIn))).find(Boolean);
    if (row) return row;
  }
  return undefined;
}

/**
 * The range to search for another sender's copy: from the conversation's start, or its last 85 days if it is longer.
 */
function rangeOfCopies({ from, to }: ConversationRow): TimeRange {
  const fromMs = Math.max(from, to - MAX_QUERY_RANGE_MS);
  return { fromMs, toMs: fromMs + MAX_QUERY_RANGE_MS };
}

/** Fills in the agent and the sender where they were left out. */
export async function locateConversation(
  client: OapClient,
  address: ConversationAddress,
  demand: Demand,
): Promise<ConversationAddress> {
  const isOfAnyAgent = isAllAgents(address.service);
  if (address.service && address.instance && !isOfAnyAgent) return address;
  return client.withServer(demand, async (server) => {
    const services = server.agents.map(({ name }) => name);
    const found = isOfAnyAgent ? await newestRow(client, server, address, demand, { services }) : address;
    if (!found) throw unknownConversation(address);
    const agent = findAgent(server, found.service);
    const named = { ...address, service: agent.name };
    if (named.instance) return named;

    const [row, runtimes] = await Promise.all([
      newestRow(client, server, named, demand),
      allRuntimes(client, server, agent, demand),
    ]);
    if (!row) throw unknownConversation(named);
    // OAP lists one row per conversation, for the sender with the highest round. Others show only if asked for by name.
    const instance = row.serviceInstanceName;
    if (runtimes.length > MAX_RUNTIMES_ASKED) return { ...named, instance };
    const others = runtimes.map(({ name }) => name).filter((name) => name !== instance);
    const copies = await Promise.all(
      others.map((instance) => findRow(client, server, { ...named, instance }, rangeOfCopies(row), demand)),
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
  demand: Demand,
  activeMs?: number,
): Promise<number | undefined> {
  return client.withServer(
    { signal: demand.signal },
    async (server) => (await newestRow(client, server, address, demand, { sinceMs: activeMs }))?.round,
  );
}

async function downloadRoute(
  client: OapClient,
  address: ConversationAddress,
  route: 'view' | 'files',
  parameters: [string, string | number][],
  { signal, isReload, delivery = new Delivery() }: Pick<Download, 'signal' | 'isReload' | 'delivery'>,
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
    return await download({ fetch: client.send, url, signal, isReload, delivery, explain });
  } catch (error) {
    // A misspelled agent and an old OAP also give a 404. Check for both, since they have more helpful messages.
    if (isMissing) {
      await client
        .withServer({ signal }, (server) => findAgent(server, service))
        .catch((cause: unknown) => {
          if (hasErrorCode(cause, 'unknown-agent', 'old-oap')) throw cause;
        });
    }
    throw error;
  }
}

export function downloadView(
  client: OapClient,
  address: ConversationAddress,
  signal: AbortSignal,
  options?: Pick<Download, 'isReload' | 'delivery'>,
) {
  return downloadRoute(client, address, 'view', [], { signal, ...options });
}

/**
 * Downloads stored files of one session.
 * @param seqs The sequence numbers of the files, at most 32.
 */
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
    { signal },
  );
}
