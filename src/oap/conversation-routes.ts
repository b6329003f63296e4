// Finding one conversation in OAP, and downloading its document and its stored files.
import { str } from '../locale.js';
import { DAY_MS } from '../time/zone.js';
import { excerpt, WidgetError } from '../widget-error.js';
import type { Ask, OapClient } from './client.js';
import { listConversations } from './conversation-list.js';
import { toDuration, type Duration } from './duration.js';
import { download } from './download.js';
import { listInstances } from './queries.js';
import { findAgent, type Server } from './server.js';

/** OAP does not say how long it keeps conversations, so lookups reach back further than any retention. */
const LOOKUP_DAYS = 3650;
/** Rounds are read newest first by activity, and a few can share a time. */
const HEAD_ROUNDS = 20;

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

function allRetention({ nowMs, offsetMinutes }: Server, coldStage: boolean): Duration {
  return toDuration(nowMs - LOOKUP_DAYS * DAY_MS, nowMs + DAY_MS, 'DAY', offsetMinutes, coldStage);
}

async function rowOf(client: OapClient, server: Server, address: ConversationAddress, ask: Ask, lane?: string) {
  const { coldStage, ...filter } = address;
  const rows = await listConversations(
    client,
    { ...filter, limit: HEAD_ROUNDS },
    allRetention(server, coldStage),
    ask,
    lane,
  );
  return rows.find(({ conversation }) => conversation === address.conversation);
}

/** Fills in the agent and the sender where they were left out. */
export async function locate(client: OapClient, address: ConversationAddress, ask: Ask): Promise<ConversationAddress> {
  if (address.service && address.instance) return address;
  return client.withServer(ask, async (server) => {
    const agent = findAgent(server, address.service);
    const named = { ...address, service: agent.name };
    if (named.instance) return named;

    const [row, runtimes] = await Promise.all([
      rowOf(client, server, named, ask),
      listInstances(client, agent.id, allRetention(server, false), ask),
    ]);
    if (!row) throw unknownConversation(named);
    // OAP folds all senders into one row, so the others show only when asked for one by one.
    const instance = row.serviceInstanceName;
    const others = runtimes.map(({ name }) => name).filter((name) => name !== instance);
    const copies = await Promise.all(
      others.map((instance) => rowOf(client, server, { ...named, instance }, ask, 'senders')),
    );
    if (copies.some(Boolean))
      throw new SeveralSenders([instance, ...others.filter((_, index) => copies[index])].sort());
    return { ...named, instance };
  });
}

/** The newest round that OAP lists, which is much cheaper to ask for than the document. */
export function listedRound(client: OapClient, address: ConversationAddress, ask: Ask): Promise<number | undefined> {
  return client.withServer(
    { signal: ask.signal },
    async (server) => (await rowOf(client, server, address, ask))?.round,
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
