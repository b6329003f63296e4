import { TOOL_NAMES_EXPRESSION } from '../../src/metrics/catalog.js';
import { OapClient } from '../../src/oap/client.js';
import { listConversations } from '../../src/oap/conversation-list.js';
import { toDuration } from '../../src/oap/duration.js';
import { execExpression } from '../../src/oap/queries.js';
import { findAgent } from '../../src/oap/server.js';
import { DAY_MS } from '../../src/time/zone.js';
import { WidgetError } from '../../src/widget-error.js';
import { AGENTS, CONVERSATIONS, SENDERS, STEPS } from '../sample-oap/conversations/names.js';

/** What the demo pages open on. Pages name these as `{{service}}` and so on; one that is unknown is empty. */
export interface Subject {
  service?: string;
  tool?: string;
  conversation?: string;
  sender?: string;
  step?: string;
  editStep?: string;
  /** The ends of an excerpt that holds secrets. */
  since?: string;
  until?: string;
  /** Why some of the other fields could not be filled in. */
  problem?: string;
}

export const SAMPLE_SUBJECT: Subject = {
  service: AGENTS['claude-code'],
  tool: 'github/get_pull_request',
  conversation: CONVERSATIONS.showcase,
  sender: SENDERS.laptop,
  step: STEPS.showcase.failedTest,
  editStep: STEPS.showcase.edit,
  since: STEPS.showcase.secrets,
  until: STEPS.showcase.token,
};

const MAX_WAIT_MS = 5000;
const MAX_AGENTS_ASKED = 10;
const LOOK_BACK_DAYS = 30;

/** The newest conversation in a real OAP, with its agent. It asks through the gateway, so its limits hold. */
export async function findSubject(endpoint: string): Promise<Subject> {
  const client = new OapClient(endpoint, fetch);
  const ask = { signal: AbortSignal.timeout(MAX_WAIT_MS) };
  const subject: Subject = {};
  const noteProblem = (error: unknown) => {
    subject.problem ??= error instanceof WidgetError ? error.message : 'OAP is slow to answer. Reload the page.';
    return [];
  };
  await client
    .withServer(ask, async (server) => {
      const { nowMs, offsetMinutes, agents } = server;
      const window = { fromMs: nowMs - LOOK_BACK_DAYS * DAY_MS, toMs: nowMs };
      const duration = toDuration(window.fromMs, window.toMs, 'DAY', offsetMinutes);
      subject.service = findAgent(server, agents.at(0)?.name ?? '').name;
      const lists = await Promise.all(
        agents.slice(0, MAX_AGENTS_ASKED).map(async ({ name: service }) => {
          const rows = await listConversations(client, server, { service, limit: 20 }, window, ask).catch(noteProblem);
          return rows.map((row) => ({ ...row, service }));
        }),
      );
      const newest = lists.flat().toSorted((a, b) => b.to - a.to)[0] as (typeof lists)[0][0] | undefined;
      subject.service = newest?.service ?? subject.service;
      subject.conversation = newest?.conversation;
      subject.sender = newest?.serviceInstanceName;

      const entity = { serviceName: subject.service };
      const tools = await execExpression(client, { expression: TOOL_NAMES_EXPRESSION, entity, duration }, ask);
      subject.tool = tools.at(0)?.values.at(0)?.id ?? undefined;
    })
    .catch(noteProblem);
  return subject;
}
