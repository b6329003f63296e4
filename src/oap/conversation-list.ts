import type { TimeRange } from '../time/range.js';
import { withDaylightSavingMargin } from '../time/daylight-saving-margin.js';
import { floorWall, HOUR_MS } from '../time/zone.js';
import { WidgetError } from '../widget-error.js';
import type { Demand, OapClient } from './client.js';
import { toDuration, type Duration } from './duration.js';
import { notOap } from './errors.js';
import type { ServerFacts } from './server.js';

/**
 * The most rounds that OAP reads for one list by default. A conversation has many rounds, and OAP does not say when it
 * cut the list.
 */
export const MAX_ROUNDS = 10_000;

export interface ConversationRow {
  conversation: string;
  serviceInstanceId: string;
  serviceInstanceName: string;
  title: string | null;
  round: number;
  talks: number;
  steps: number;
  streams: number;
  segments: number;
  unresolved: number;
  changes: number | null;
  linesAdded: number | null;
  linesRemoved: number | null;
  llmCalls: number | null;
  subagents: number | null;
  bashRuns: number | null;
  from: number;
  to: number;
}

export interface ConversationFilter {
  service: string;
  instance?: string;
  conversation?: string;
  limit?: number;
  coldStage?: boolean;
}

/** The fields of a `ConversationRow`, as a GraphQL selection. The gateway allows exactly these. */
export const CONVERSATION_ROW_FIELDS =
  'conversation serviceInstanceId serviceInstanceName title round talks steps streams segments unresolved changes ' +
  'linesAdded linesRemoved llmCalls subagents bashRuns from to';

/**
 * Conversations with a round stamped inside the range or just outside it, newest activity first.
 * @param range No longer than `MAX_QUERY_RANGE_MS`: see `splitForStorage`.
 */
export function listConversations(
  client: OapClient,
  { offsetMinutes }: ServerFacts,
  filter: ConversationFilter,
  range: TimeRange,
  demand: Demand,
  batchKey?: string,
): Promise<ConversationRow[]> {
  // The margin covers a daylight-saving change, and whole hours let lists made moments apart share an answer.
  return withDaylightSavingMargin((hours) => {
    const startMs = floorWall(range.fromMs, HOUR_MS) - hours * HOUR_MS;
    const endMs = floorWall(range.toMs, HOUR_MS) + (hours + 1) * HOUR_MS;
    return askForRows(
      client,
      filter,
      toDuration(startMs, endMs, 'SECOND', offsetMinutes, filter.coldStage),
      demand,
      batchKey,
    );
  });
}

async function askForRows(
  client: OapClient,
  { service: serviceName, instance, conversation, limit = MAX_ROUNDS }: ConversationFilter,
  duration: Duration,
  demand: Demand,
  batchKey?: string,
): Promise<ConversationRow[]> {
  const condition = {
    service: { serviceName },
    instance: instance ? { serviceName, instanceName: instance } : undefined,
    conversation,
    limit,
  };
  const answer = await client.ask<{ errorReason: string | null; conversations: ConversationRow[] } | null>(
    {
      field: 'listConversations',
      args: { condition: ['ConversationListCondition!', condition], duration: ['Duration!', duration] },
      selection: `{errorReason conversations{${CONVERSATION_ROW_FIELDS}}}`,
    },
    demand,
    // By default it gets a request of its own: it can be slow, and an OAP or a gateway that does not serve
    // conversations refuses the whole request.
    batchKey ?? JSON.stringify([condition, duration]),
  );
  if (answer?.errorReason) {
    throw new WidgetError('conversations-off', ({ msg }) =>
      msg('Conversations are switched off in this OAP. Enable its ai-agent-conversation module.'),
    );
  }
  if (!Array.isArray(answer?.conversations)) throw notOap();
  return answer.conversations;
}
