// The boundary of a link in GraphQL: which questions it may ask, and what is left of each answer.
import { sumExpression, TOOL_NAMES_EXPRESSION, type TokenType } from '../../metrics/catalog.js';
import { CONVERSATION_ROW_FIELDS, type ConversationRow } from '../../oap/conversation-list.js';
import type { Duration } from '../../oap/duration.js';
import type { ExpressionQuery, ExpressionSeries } from '../../oap/queries.js';
import { AGENT_LAYER, isAllAgents, type IdAndName, type ServerFacts } from '../../oap/server.js';
import type { Link } from './link.js';
import { EACH, type MetricScope } from './metric-scope.js';
import { isRuntimeLookUp, liesWithin, MAX_MARGIN, windowsOfSize, withoutMargin, type Periods } from './periods.js';

export interface Bounds {
  link: Link;
  /** Looked up on first use, since a page's first request needs neither. */
  moment(): Promise<{ server: ServerFacts; periods: Periods }>;
}

export interface Permit {
  /** Replaces the caller's selection, so that no alias can hide a field from `narrow`. */
  selection?: string;
  narrow?(answer: never): unknown;
}

/** Gets arguments that have passed `ALLOWED_FIELDS`. Gives undefined for a question that the link may not ask. */
type Rule = (args: never, bounds: Bounds) => Permit | undefined | Promise<Permit | undefined>;

interface ExpressionAnswer {
  error: string | null;
  results: ExpressionSeries[];
}

interface ListCondition {
  service: { serviceName: string };
  instance?: { serviceName: string; instanceName: string };
  conversation?: string;
}

const isAgentOf = ({ service }: Link, name: string) => isAllAgents(service) || name === service;
const isName = (shown: MetricScope['instance'], name?: string | null) =>
  shown === EACH ? !!name?.trim() : shown === (name ?? undefined);

const namesWhere = (isShown: (name: string) => boolean): Permit => ({
  selection: '{id name}',
  narrow: (rows: IdAndName[]) => rows.filter(({ name }) => isShown(name)),
});

const seriesPermit = (narrow: (results: ExpressionSeries[]) => ExpressionSeries[]): Permit => ({
  selection: '{error results{metric{labels{key value}}values{id value}}}',
  narrow: ({ error, results }: ExpressionAnswer) => ({ error, results: narrow(results) }),
});

const hasAgentId = (link: Link, { agents }: ServerFacts, serviceId: string) =>
  agents.some(({ id, name }) => id === serviceId && isAgentOf(link, name));

/** Labels are names too, such as a model's, so one with nothing in the range is left out. */
function isShownSeries({ metric: { labels }, values }: ExpressionSeries, types?: readonly TokenType[]): boolean {
  const isShownType = labels.every(({ key, value }) => key !== 'type' || !types || types.includes(value as TokenType));
  return isShownType && (labels.length === 0 || values.some(({ value }) => value !== null));
}

async function execExpression({ expression, entity, duration }: ExpressionQuery, bounds: Bounds) {
  const { metrics } = bounds.link;
  if (!metrics || !isAgentOf(bounds.link, entity.serviceName) || !isName(metrics.instance, entity.serviceInstanceName))
    return undefined;
  const { current, all } = (await bounds.moment()).periods;
  const listsTools = metrics.tool === EACH;
  if (listsTools && expression === TOOL_NAMES_EXPRESSION && liesWithin(duration, current, MAX_MARGIN)) {
    return seriesPermit((lists) =>
      lists.map((list) => ({ ...list, values: list.values.map(({ id }) => ({ id, value: null })) })),
    );
  }
  if (!isName(metrics.tool, entity.endpointName)) return undefined;
  // A sum has no buckets to empty, so it gets no margin.
  if (listsTools && metrics.expressions.map(sumExpression).includes(expression))
    return liesWithin(duration, current, 0) ? seriesPermit((sums) => sums) : undefined;
  if (!metrics.expressions.includes(expression) || !liesWithin(duration, all, MAX_MARGIN)) return undefined;
  const windows = windowsOfSize(all, duration);
  return seriesPermit((results) =>
    results.map((series) => withoutMargin(series, windows)).filter((series) => isShownSeries(series, metrics.types)),
  );
}

async function listInstances({ serviceId, duration }: { serviceId: string; duration: Duration }, bounds: Bounds) {
  const shown = bounds.link.metrics?.instance;
  if (!shown) return undefined;
  const { server, periods } = await bounds.moment();
  const isAllowed =
    hasAgentId(bounds.link, server, serviceId) &&
    isRuntimeLookUp(duration, shown === EACH ? periods : undefined, server);
  return isAllowed ? namesWhere((name) => isName(shown, name)) : undefined;
}

/** A chart asks this to tell an idle tool from a misspelled one. */
async function findEndpoint({ serviceId, duration }: { serviceId: string; duration?: Duration }, bounds: Bounds) {
  const tool = bounds.link.metrics?.tool;
  if (duration) return undefined;
  const isAllowed = typeof tool === 'string' && hasAgentId(bounds.link, (await bounds.moment()).server, serviceId);
  return isAllowed ? namesWhere((name) => name === tool) : undefined;
}

/** A view asks this on `refresh`, to see whether its conversation has grown. */
function listConversations({ condition }: { condition: ListCondition }, { link: { conversation: own } }: Bounds) {
  const { service, instance, conversation } = condition;
  if (!own || conversation !== own.conversation || instance?.instanceName !== own.instance) return undefined;
  if ([service, instance].some(({ serviceName }) => serviceName !== own.service)) return undefined;
  return {
    selection: `{errorReason conversations{${CONVERSATION_ROW_FIELDS}}}`,
    narrow: (answer: { conversations: ConversationRow[] }) => ({
      ...answer,
      conversations: answer.conversations.filter((row) => row.conversation === conversation),
    }),
  };
}

/** What is not listed here is refused. */
export const RULES = new Map(
  Object.entries<Rule>({
    version: () => ({}),
    getTimeInfo: () => ({}),
    getMetricsTTL: () => ({}),
    listLayers: () => ({ narrow: (layers: string[]) => layers.filter((layer) => layer === AGENT_LAYER) }),
    listServices: (_, { link }) => namesWhere((name) => isAgentOf(link, name)),
    listInstances,
    findEndpoint,
    execExpression,
    listConversations,
  }),
);
