import type { Question } from '../../oap/question.js';
import { WidgetError } from '../../widget-error.js';
import { checkQuery } from '../query/check-query.js';
import type { ServeQuery } from '../query/serve-query.js';
import type { OapStore } from '../store/store.js';
import { UpstreamFailure } from '../upstream/failures.js';
import { outsideLink } from './link-fault.js';
import type { Link } from './link.js';
import { periodsOf } from './periods.js';
import { RULES, type Bounds, type Permit } from './questions.js';

function boundsOf(link: Link, { client }: OapStore, signal: AbortSignal): Bounds {
  const lookUp = () =>
    client
      .withServer({ signal }, (server) => ({ server, periods: periodsOf(link.metrics!.range, server) }))
      .catch((error: unknown) => {
        throw error instanceof WidgetError ? new UpstreamFailure(error.message) : error;
      });
  let moment: ReturnType<typeof lookUp> | undefined;
  return { link, moment: () => (moment ??= lookUp()) };
}

async function permitFor({ field, args = {} }: Question, bounds: Bounds): Promise<Permit> {
  const values = Object.fromEntries(Object.entries(args).map(([name, [, value]]) => [name, value]));
  const permit = await RULES.get(field)?.(values as never, bounds);
  if (!permit) throw outsideLink();
  return permit;
}

/** Answers GraphQL requests within a link's bounds, and within the gateway's flags. It takes no reloads. */
export function linkQuery(link: Link, store: OapStore): ServeQuery {
  return async (body, { signal }) => {
    const asked = checkQuery(body, store.settings);
    // OAP would merge two questions under one alias into an answer that fits neither permit.
    if (new Set(asked.map(({ alias }) => alias)).size < asked.length) throw outsideLink();
    const bounds = boundsOf(link, store, signal);
    const permits = await Promise.all(asked.map((question) => permitFor(question, bounds)));
    const questions = asked.map((each, index) => ({ ...each, selection: permits[index].selection ?? each.selection }));

    const { json, ...reply } = await store.ask(questions, { signal });
    if (!json) throw new UpstreamFailure(`OAP answered a share link’s query with ${reply.status}, and no JSON.`);
    const answers = questions.map(({ alias = '' }, index) => {
      const answer = json.data?.[alias];
      return [alias, answer && (permits[index].narrow?.(answer as never) ?? answer)] as const;
    });
    const data = json.data && Object.fromEntries(answers);
    return { ...reply, bytes: Buffer.from(JSON.stringify({ data, errors: json.errors })) };
  };
}
