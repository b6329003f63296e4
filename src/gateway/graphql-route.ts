import type { Question } from '../oap/question.js';
import { serviceIdOf, servedIdReader } from './agents.js';
import { checkQuery } from './check-query.js';
import { noServiceFound, noSuchAgent, otherAgent, Refused } from './refusal.js';
import type { OapSettings } from './settings.js';
import { queryOap, readReply, relay, whileConnected, type GatewayContext } from './upstream.js';

/** Names the agents in a list for `--service`, whatever the caller selected or aliased. */
const NAME_ALIAS = 'gatewayAgentName';

const idOf = ({ args }: Question) => args?.serviceId?.[1];

function agentIdChecker(settings: OapSettings): (questions: Question[]) => Promise<void> {
  const readServedIds = servedIdReader(settings);
  const namedIds: unknown[] = settings.services.map(serviceIdOf);
  return async (questions) => {
    const withId = questions.filter((question) => idOf(question) !== undefined);
    const served = await readServedIds(withId.map(idOf));
    const refused = withId.filter((question) => !served.has(idOf(question)));
    // Whether OAP has an agent that --service leaves out is not told.
    if (namedIds.length > 0 && refused.some((question) => !namedIds.includes(idOf(question)))) throw otherAgent();
    if (refused.length > 0) throw noSuchAgent(refused.map(({ alias = '' }) => alias));
  };
}

export function graphqlRoute(settings: OapSettings): (context: GatewayContext) => Promise<Response> {
  const checkAgentIds = agentIdChecker(settings);
  return async (context) => {
    const signal = whileConnected(context);
    if (!/^application\/json\b/i.test(context.req.header('Content-Type') ?? '')) {
      throw new Refused('query', 'Send the query as application/json.', 415);
    }
    const questions = checkQuery(await context.req.text().catch(() => ''), settings);
    await checkAgentIds(questions);

    const lists = questions.filter(({ field }) => field === 'listServices' && settings.services.length > 0);
    for (const list of lists) list.selection = `{${NAME_ALIAS}:name ${list.selection?.slice(1)}`;
    const reply = await queryOap(settings, questions, signal);
    if (lists.length === 0 || reply.statusCode !== 200) return relay(context, reply);

    const body = await readReply<Record<string, { [NAME_ALIAS]?: string }[] | null>>(reply);
    for (const alias of new Set(lists.map(({ alias = '' }) => alias))) {
      const rows = body.data?.[alias];
      if (!body.data || !Array.isArray(rows)) continue;
      const served = rows.flatMap(({ [NAME_ALIAS]: name = '', ...row }) =>
        settings.services.includes(name) ? [row] : [],
      );
      // An empty list would say that no agent has reported.
      if (rows.length > 0 && served.length === 0) throw noServiceFound(settings.services);
      body.data[alias] = served;
    }
    return relay(context, reply, [Buffer.from(JSON.stringify(body))]);
  };
}
