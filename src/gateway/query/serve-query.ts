import type { Question } from '../../oap/question.js';
import { noServiceFound, noSuchAgent, otherAgent } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';
import type { Answers, SharedAnswers } from '../store/answers.js';
import type { Wish } from '../store/bodies.js';
import { serviceIdOf, servedIdReader } from '../upstream/agents.js';
import { wrongAddress } from '../upstream/failures.js';
import type { WholeReply } from '../upstream/request.js';
import { checkQuery } from './check-query.js';

export type ServeQuery = (body: string, wish: Wish) => Promise<WholeReply>;
/** @param questions As `checkQuery` gives them. */
export type AskQuestions = (questions: Question[], wish: Wish) => Promise<Answers>;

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

function servedAgents(rows: { [NAME_ALIAS]?: string }[], { services }: OapSettings): object[] {
  const served = rows.flatMap(({ [NAME_ALIAS]: name = '', ...row }) => (services.includes(name) ? [row] : []));
  // Widgets would read an empty list as "no agent has reported", when the fault is in --service.
  if (rows.length > 0 && served.length === 0) throw noServiceFound(services);
  return served;
}

/** Returns a function that answers checked questions, for the agents that are served. */
export function questionAsker(settings: OapSettings, answers: SharedAnswers): AskQuestions {
  const checkAgentIds = agentIdChecker(settings);
  return async (questions, { signal, isReload }) => {
    await checkAgentIds(questions);

    const listsToFilter = questions.filter(({ field }) => field === 'listServices' && settings.services.length > 0);
    for (const list of listsToFilter) list.selection = `{${NAME_ALIAS}:name ${list.selection?.slice(1)}`;
    const { json, ...reply } = await answers.ask(questions, signal, isReload);
    if (!json && listsToFilter.length > 0 && reply.status === 200) throw wrongAddress('the answer is not JSON');
    if (!json) return reply;

    const data = json.data && { ...json.data };
    for (const alias of new Set(listsToFilter.map(({ alias = '' }) => alias))) {
      if (Array.isArray(data?.[alias])) data[alias] = servedAgents(data[alias] as object[], settings);
    }
    return { ...reply, json: { ...json, data } };
  };
}

/** Returns a function that checks a GraphQL request against the flags, and answers it. */
export function queryServer(settings: OapSettings, ask: AskQuestions): ServeQuery {
  return async (body, wish) => {
    const { json, ...reply } = await ask(checkQuery(body, settings), wish);
    return json ? { ...reply, bytes: Buffer.from(JSON.stringify(json)) } : reply;
  };
}
