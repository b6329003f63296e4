import type { StoredConversation } from './conversations/index.js';
import { spanOf, type Duration } from './duration.js';
import { memberId } from './ids.js';
import { checkIndexNames } from './index-names.js';
import type { ServerState } from './server-state.js';

export interface ConversationQuery {
  condition: {
    service: { serviceName: string };
    instance?: { instanceName: string } | null;
    conversation?: string | null;
    title?: string | null;
    limit?: number | null;
  };
  duration: Duration;
}

interface Round {
  stored: StoredConversation;
  round: number;
  /** How much of the conversation had happened by then, from 0 to 1. */
  progress: number;
  atMs: number;
}

const DEFAULT_ROUNDS = 1000;
const MAX_ROUNDS = 10_000;
const GROWING_COUNTS = ['talks', 'steps', 'changes', 'linesAdded', 'linesRemoved', 'llmCalls', 'bashRuns'] as const;

/** Only the head round is stored here, so the earlier ones are spread evenly over the conversation. */
function roundsOf(stored: StoredConversation): Round[] {
  const { round: head, from, to } = stored.row;
  return Array.from({ length: Math.max(head, 1) }, (_, behind) => {
    const progress = 1 - behind / Math.max(head, 1);
    return { stored, round: head - behind, progress, atMs: Math.round(from + (to - from) * progress) };
  });
}

function rowOf({ stored: { service, instance, row }, round, progress, atMs }: Round) {
  const counts = GROWING_COUNTS.map((key) => [key, row[key] == null ? null : Math.ceil(row[key] * progress)] as const);
  return {
    ...row,
    ...Object.fromEntries(counts),
    round,
    to: atMs,
    serviceInstanceId: memberId(service, instance),
    serviceInstanceName: instance,
  };
}

/** Answers `listConversations`. As in OAP, the limit applies to rounds, and the title filter runs after the limit. */
export function listConversations({ condition, duration }: ConversationQuery, server: ServerState): object {
  if (!server.hasConversationModule) {
    return { errorReason: 'The ai-agent-conversation module is disabled, its selector is none.', conversations: [] };
  }
  checkIndexNames('sw_ai_agent_session_flow', duration, server.zone);
  const { fromMs, toMs } = spanOf(duration, server.zone);
  const limit = condition.limit && condition.limit > 0 ? Math.min(condition.limit, MAX_ROUNDS) : DEFAULT_ROUNDS;
  const title = condition.title?.trim().toLowerCase() ?? '';
  const read = server.conversations
    .filter(({ service }) => service === condition.service.serviceName)
    .filter(({ instance }) => !condition.instance || instance === condition.instance.instanceName)
    .filter(({ row }) => !condition.conversation || row.conversation === condition.conversation)
    .flatMap(roundsOf)
    .filter(({ atMs }) => atMs >= fromMs && atMs < toMs)
    .sort((a, b) => b.atMs - a.atMs)
    .slice(0, limit);

  // Rounds are folded by id alone, so a conversation with two senders has one row: that of the highest round.
  const highest = new Map<string, Round>();
  for (const round of read) {
    const id = round.stored.row.conversation;
    if (round.round > (highest.get(id)?.round ?? -1)) highest.set(id, round);
  }
  const conversations = [...highest.values()]
    .sort((a, b) => b.atMs - a.atMs)
    .filter(({ stored }) => (stored.row.title ?? '').toLowerCase().includes(title))
    .map(rowOf);
  return { errorReason: null, conversations };
}
