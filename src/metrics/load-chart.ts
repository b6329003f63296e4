import { Deferred } from '../async/deferred.js';
import type { Demand, OapClient } from '../oap/client.js';
import type { Entity } from '../oap/queries.js';
import { ALL_AGENTS, findAgents, subjectName, type ServerFacts } from '../oap/server.js';
import { planWindow, type BucketWindow } from '../time/buckets.js';
import { parseRange, type RangeInputs } from '../time/range.js';
import { expressionsOf, reportedShareExpression, type Family, type Metric, type TokenType } from './metric.js';
import { chartSeries, frameRange, toPeriod, type Chart, type CostFacts, type Summary } from './chart.js';
import { loadFrame, mergeEntities, type DataFrame } from './data-frame.js';
import { mean } from './series.js';

export const costCode = new Deferred(() => import('./cost/cost.js'));
const groupsCode = new Deferred(() => import('./groups.js'));
/** Apart from `comparisonCode`: a dashboard has this one from the start, so that all its questions go in one request. */
const periodsCode = new Deferred(() => import('./periods.js'));
export const comparisonCode = new Deferred(() => import('./comparison-code.js'));

/** The inputs that say what to read. Empty text is the same as none. */
export interface MetricInputs extends RangeInputs {
  service?: string;
  instance?: string;
  tool?: string;
  coldStage?: boolean;
  compare?: boolean;
  /** As `loadPrices` takes it. */
  prices?: string;
}

export interface ChartQuery extends MetricInputs {
  metric: Metric;
  /** Narrows a token metric. */
  types?: readonly TokenType[];
  /** Also read OAP's own cache share. */
  withReportedShare?: boolean;
}

export interface LoadedChart {
  chart: Chart;
  /** Whose numbers they are. Its `serviceName` is `*` for all agents. */
  entity: Entity;
  /** For cost: what it rests on and leaves out, in the range and in the previous period. */
  cost?: CostFacts;
  previousCost?: CostFacts;
  /** OAP's limit on names, if the runtimes reached it. */
  cutAt?: number;
  window: BucketWindow;
  /** The present by OAP's clock. */
  nowMs: number;
  /** OAP's clock minus the browser's. */
  clockSkewMs: number;
  /** The mean of OAP's own cache share, where it was asked for and reported. */
  reportedShare: number | null;
}

export function windowFor(inputs: MetricInputs, server: ServerFacts): BucketWindow {
  return planWindow(parseRange(inputs, server.nowMs), server, inputs.coldStage);
}

type Summarize = (frame: DataFrame, entities: Entity[]) => Summary;

/** Loads the code and the prices that a metric needs to turn OAP's answers into series. */
async function loadSummarizer({ metric, types, prices = '' }: ChartQuery, demand: Demand): Promise<Summarize> {
  const [groups, cost] = await Promise.all([
    metric.groupBy && groupsCode.load(),
    metric.unit === 'usd' && costCode.load(),
  ]);
  if (cost) {
    const loadedPrices = await cost.loadPrices(prices, demand);
    const seriesNameOf = groups && ((entity: Entity) => groups.groupOf(metric, entity));
    return (frame, entities) => cost.summarizeCost(frame, entities, loadedPrices, seriesNameOf);
  }
  return groups
    ? (frame, entities) => groups.tokensByGroup(metric, frame, entities, types)
    : (frame, entities) => ({ series: chartSeries(metric, mergeEntities(frame, entities), types) });
}

/** Whom the chart is about, and the entities whose numbers add up to that. */
async function findEntities(
  client: OapClient,
  { metric, service: typed, instance, tool }: ChartQuery,
  window: BucketWindow,
  server: ServerFacts,
  demand: Demand,
): Promise<{ family: Family; entity: Entity; entities: Entity[]; cutAt?: number }> {
  const service = typed || (metric.groupBy === 'agent' ? ALL_AGENTS : '');
  const agents = findAgents(server, service);
  const [family, within]: [Family, Partial<Entity>] =
    metric.group === 'tool'
      ? ['tool', { endpointName: tool }]
      : instance
        ? ['runtime', { serviceInstanceName: instance }]
        : ['agent', {}];
  const entity = { ...within, serviceName: subjectName(server, service) };
  if (metric.groupBy !== 'runtime' || instance)
    return { family, entity, entities: agents.map(({ name }) => ({ ...within, serviceName: name })) };
  const { findRuntimes } = await groupsCode.load();
  const { entitiesOf, cutAt } = await findRuntimes(client, agents, window.fromMs, server, demand);
  return { family: 'runtime', entity, entities: [...entitiesOf.values()].flat(), cutAt };
}

/** Asks OAP for all that a chart shows. The queries are started together, so that they go in one request. */
function loadFrames(client: OapClient, query: ChartQuery, demand: Demand) {
  if (query.compare) void periodsCode.tryLoad();
  return client.withServer(demand, async (server) => {
    const { nowMs } = server;
    const clockSkewMs = nowMs - Date.now();
    const window = windowFor(query, server);
    const { family, entities, ...subject } = await findEntities(client, query, window, server, demand);
    const frameQuery = { expressions: expressionsOf(query.metric, family, query.types), entities, window };
    const periods = query.compare ? await periodsCode.load() : undefined;
    const [frame, compared, reported] = await Promise.all([
      loadFrame(client, frameQuery, demand),
      periods?.loadComparedFrames(client, frameQuery, query, demand),
      query.withReportedShare
        ? loadFrame(client, { ...frameQuery, expressions: [reportedShareExpression(family)] }, demand)
        : undefined,
    ]);
    const reportedShare = mean(reported?.answers.flat().flatMap(({ values }) => values) ?? []);
    return { ...subject, entities, frame, compared, window, nowMs, clockSkewMs, reportedShare };
  });
}

export async function loadChart(client: OapClient, query: ChartQuery, demand: Demand): Promise<LoadedChart> {
  const [{ entities, frame, compared, ...loaded }, summarize] = await Promise.all([
    loadFrames(client, query, demand),
    loadSummarizer(query, demand),
    query.compare && comparisonCode.load(),
  ]);
  const { series, cost } = summarize(frame, entities);
  let chart: Chart = {
    range: { ...frameRange(frame), bucket: loaded.window.bucket },
    timesMs: frame.edgesMs.slice(0, -1),
    series,
    ...(cost && { estimated: cost.estimated, isLowerBound: cost.isLowerBound, unpriced: cost.unpriced }),
  };
  let previousCost: CostFacts | undefined;
  if (compared) {
    const [current, previous] = [compared.current, compared.previous].map((each) => summarize(each, entities));
    previousCost = previous.cost;
    chart = comparisonCode.module.withComparison(chart, {
      current: toPeriod(compared.current, current),
      previous: toPeriod(compared.previous, previous),
      bucket: compared.bucket,
    });
  } else if (compared === null) chart.comparison = null;
  return { ...loaded, chart: query.metric.groupBy ? groupsCode.module.joinRest(chart) : chart, cost, previousCost };
}
