import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Question } from '../oap/question.js';
import { AGENT_LAYER, type Named } from '../oap/server.js';
import { checkQuery } from './check-query.js';
import { otherAgent, Refused } from './refusal.js';
import type { OapSettings } from './settings.js';
import { queryOap, relay, UpstreamFailure, whileConnected, type GatewayContext } from './upstream.js';

/** As long as OAP itself caches its list of services. */
const AGENT_IDS_MS = 10_000;
/** Names the agents in a list for `--service`, whatever the caller selected or aliased. */
const NAME_ALIAS = 'gatewayAgentName';

type Lists<Row> = { data?: Record<string, Row[] | null | undefined> | null };

async function readLists<Row>(reply: IncomingMessage): Promise<Lists<Row>> {
  const body = await json(reply).catch(() => undefined);
  if (!body)
    throw new UpstreamFailure(`OAP did not answer with JSON (${reply.statusCode}). Check --oap and --oap-header.`);
  return body;
}

/** An id says nothing of its layer, so only OAP can tell an agent's from any other service's. */
function agentIdChecker(settings: OapSettings): (id: unknown) => Promise<boolean> {
  let known = { ids: new Set<unknown>(), atMs: -Infinity };
  let asking: Promise<void> | undefined;
  const ask = async () => {
    const question: Question = {
      field: 'listServices',
      alias: 'agents',
      args: { layer: ['String', AGENT_LAYER] },
      selection: '{id name}',
    };
    const agents = (await readLists<Named>(await queryOap(settings, [question]))).data?.agents;
    if (!agents) throw new UpstreamFailure('OAP did not list its agents. Check its log.');
    const served = agents.filter(({ name }) => settings.services.length === 0 || settings.services.includes(name));
    known = { ids: new Set(served.map(({ id }) => id)), atMs: performance.now() };
  };
  return async (id) => {
    if (!known.ids.has(id) || performance.now() - known.atMs > AGENT_IDS_MS) {
      await (asking ??= ask().finally(() => (asking = undefined)));
    }
    return known.ids.has(id);
  };
}

export function graphqlRoute(settings: OapSettings): (context: GatewayContext) => Promise<Response> {
  const isAgentId = agentIdChecker(settings);
  return async (context) => {
    const signal = whileConnected(context);
    if (!/^application\/json\b/i.test(context.req.header('Content-Type') ?? '')) {
      throw new Refused('query', 'Send the query as application/json.', 415);
    }
    const questions = checkQuery(await context.req.text().catch(() => ''), settings);
    for (const id of new Set(questions.flatMap(({ args }) => (args?.serviceId ? [args.serviceId[1]] : [])))) {
      if (!(await isAgentId(id))) throw otherAgent();
    }

    const lists = questions.filter(({ field }) => field === 'listServices' && settings.services.length > 0);
    for (const list of lists) list.selection = `{${NAME_ALIAS}:name ${list.selection?.slice(1)}`;
    const reply = await queryOap(settings, questions, signal);
    if (lists.length === 0 || reply.statusCode !== 200) return relay(context, reply);

    const body = await readLists<{ [NAME_ALIAS]?: string }>(reply);
    for (const alias of new Set(lists.map(({ alias = '' }) => alias))) {
      if (!body.data || !Array.isArray(body.data[alias])) continue;
      body.data[alias] = body.data[alias].flatMap(({ [NAME_ALIAS]: name = '', ...row }) =>
        settings.services.includes(name) ? [row] : [],
      );
    }
    return relay(context, reply, [JSON.stringify(body)]);
  };
}
