import type { Question } from '../../oap/question.js';
import { serviceIdOf, servedIdReader } from '../upstream/agents.js';
import { checkQuery } from '../query/check-query.js';
import { noServiceFound, noSuchAgent, otherAgent, Refused } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';
import { relay, whileConnected, type GatewayContext } from '../upstream/relay.js';
import { queryOap, readReply } from '../upstream/request.js';

/**
 * The gateway adds the name to each list of agents under this alias, to filter by `--service` whatever was selected.
 */
const NAME_ALIAS = 'gatewayAgentName';

const agentIdIn = ({ args }: Question) => args?.serviceId?.[1];

/** Returns a check that refuses questions about any service id but those of the agents that are served. */
function agentIdChecker(settings: OapSettings): (questions: Question[]) => Promise<void> {
  const readServedIds = servedIdReader(settings);
  const idsFromFlags: unknown[] = settings.services.map(serviceIdOf);
  return async (questions) => {
    const withId = questions.filter((question) => agentIdIn(question) !== undefined);
    const served = await readServedIds(withId.map(agentIdIn));
    const refused = withId.filter((question) => !served.has(agentIdIn(question)));
    // An agent that --service leaves out gets the same refusal whether OAP has it or not.
    if (idsFromFlags.length > 0 && refused.some((question) => !idsFromFlags.includes(agentIdIn(question))))
      throw otherAgent();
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

    const listsToFilter = questions.filter(({ field }) => field === 'listServices' && settings.services.length > 0);
    for (const list of listsToFilter) list.selection = `{${NAME_ALIAS}:name ${list.selection?.slice(1)}`;
    const reply = await queryOap(settings, questions, signal);
    if (listsToFilter.length === 0 || reply.statusCode !== 200) return relay(context, reply);

    const body = await readReply<Record<string, { [NAME_ALIAS]?: string }[] | null>>(reply);
    for (const alias of new Set(listsToFilter.map(({ alias = '' }) => alias))) {
      const rows = body.data?.[alias];
      if (!body.data || !Array.isArray(rows)) continue;
      const served = rows.flatMap(({ [NAME_ALIAS]: name = '', ...row }) =>
        settings.services.includes(name) ? [row] : [],
      );
      // Widgets would read an empty list as "no agent has reported", when the fault is in --service.
      if (rows.length > 0 && served.length === 0) throw noServiceFound(settings.services);
      body.data[alias] = served;
    }
    return relay(context, reply, [Buffer.from(JSON.stringify(body))]);
  };
}
