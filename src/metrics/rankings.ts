// Totals for each agent, runtime and MCP tool. OAP's own totals mislead: `top_n` gives averages, and `sum()` turns no
// data into 0 and counts a repeated hour twice. So each row's series is read and added up here. Only long lists of
// tools use `sum()`, where `server-totals.ts` finds it to be exact.
import type { Demand, OapClient } from '../oap/client.js';
import { toDuration } from '../oap/duration.js';
import { execExpression, listInstances, type Entity } from '../oap/queries.js';
import { findAgent, type IdAndName, type ServerFacts } from '../oap/server.js';
import { splitForStorage } from '../oap/storage-limit.js';
import { padWindow, windowDuration, type BucketRange, type BucketWindow } from '../time/buckets.js';
import type { TimeRange } from '../time/range.js';
import { withDaylightSavingMargin } from '../time/daylight-saving-margin.js';
import { HOUR_MS } from '../time/zone.js';
import { queueHeavyWork } from '../async/scheduler.js';
import { hasErrorCode, WidgetError } from '../widget-error.js';
import { MAX_TOOL_NAMES, metricOf, seriesExpression, TOOL_NAMES_EXPRESSION } from './catalog.js';
import { frameRange } from './chart.js';
import { loadFrame, type DataFrame } from './data-frame.js';
import { windowFor, type MetricInputs } from './load-chart.js';
import { addUp, sum, weightedCacheShare, type StoredSeries, type Values } from './series.js';
import { serverTotalsReader } from './server-totals.js';

/** The most runtimes that OAP lists, on SQL storage and elsewhere. It does not say when it cut the list. */
const RUNTIME_LIMITS = [5000, 10_000];
/** Failures of one expression. Any other is the connection's, and fails the whole list. */
const EXPRESSION_FAILURES = ['query-failed', 'unknown-metric'];
/** Rows are handled this many at a time. The queries of this many tools fill one request. */
const ROWS_PER_BATCH = 100;

export interface RankedRow {
  name: string;
  /** Why the columns in `unread` have no value. */
  failure?: WidgetError;
  /** The columns that could not be read. A null in any other column means "not reported". */
  unread: string[];
}

export interface AgentRow extends RankedRow {
  tokens: number | null;
  /** Token-weighted, in percent. */
  cacheShare: number | null;
  /** Tokens in each bucket. */
  trend: Values;
}

export interface ToolRow extends RankedRow {
  calls: number | null;
  failed: number | null;
  durationMs: number | null;
}

export interface Ranking<Row> {
  /** Sorted by name. */
  rows: Row[];
  /** The agent whose runtimes or tools the rows are. */
  agent?: string;
  window: BucketWindow;
  /** The time that the buckets cover, which can differ a little from the range that was asked for. */
  range: BucketRange;
  /** OAP's limit on names, if the list reached it. There may then be more rows than these. */
  cutAt?: number;
}

type FrameOrFailure = DataFrame | WidgetError;

const isFrame = (result: FrameOrFailure): result is DataFrame => !(result instanceof WidgetError);
const seriesOf = (result: FrameOrFailure) => (isFrame(result) ? result.answers[0] : []);
const totalOf = (series: StoredSeries[]) => sum(series.map(({ values }) => sum(values)));

/** Loads one expression. Its failure is returned, not thrown, so that it costs one cell and not the whole list. */
function loadOrFailure(
  client: OapClient,
  expression: string,
  entity: Entity,
  window: BucketWindow,
  demand: Demand,
): Promise<FrameOrFailure> {
  return loadFrame(client, { expressions: [expression], entity, window }, demand).catch((error: unknown) => {
    if (hasErrorCode(error, ...EXPRESSION_FAILURES)) return error;
    throw error;
  });
}

/** Works on the rows in batches, between which the host page can run. */
function inBatches<T>(
  names: string[],
  { signal }: Demand,
  work: (name: string, index: number) => T | Promise<T>,
): Promise<T[]> {
  let batchStart = Promise.resolve();
  return Promise.all(
    names.map(async (name, index) => {
      if (index > 0 && index % ROWS_PER_BATCH === 0) batchStart = queueHeavyWork();
      await batchStart;
      signal.throwIfAborted();
      return work(name, index);
    }),
  );
}

/** The time that the results cover. Throws if all of them failed. */
function coveredRange(results: FrameOrFailure[], window: BucketWindow): BucketRange {
  const frame = results.find(isFrame);
  if (!frame && results.length > 0) throw results[0] as WidgetError;
  const { fromMs, toMs } = frame ? frameRange(frame) : window;
  return { fromMs, toMs, bucket: window.bucket };
}

/** The runtimes that have sent anything since `fromMs`, by name. OAP goes by when data arrived, which can be late. */
export async function findRuntimes(
  client: OapClient,
  agent: IdAndName,
  fromMs: number,
  { nowMs, offsetMinutes }: ServerFacts,
  demand: Demand,
): Promise<{ names: string[]; cutAt?: number }> {
  const runtimes = await withDaylightSavingMargin((hours) => {
    const marginMs = hours * HOUR_MS;
    const duration = toDuration(Math.min(fromMs, nowMs) - marginMs, nowMs + marginMs, 'HOUR', offsetMinutes);
    return listInstances(client, agent.id, duration, demand);
  });
  const names = [...new Set(runtimes.map(({ name }) => name))].sort();
  return { names, cutAt: RUNTIME_LIMITS.find((limit) => limit === runtimes.length) };
}

function toAgentRow(name: string, result: FrameOrFailure): AgentRow {
  if (!isFrame(result)) {
    return { name, tokens: null, cacheShare: null, trend: [], failure: result, unread: ['tokens', 'cacheShare'] };
  }
  const buckets = result.edgesMs.length - 1;
  const trend = addUp(seriesOf(result), buckets);
  const cacheShare = weightedCacheShare(seriesOf(result), buckets).total;
  return { name, tokens: sum(trend), cacheShare, trend, unread: [] };
}

export function rankAgents(
  client: OapClient,
  of: 'agents' | 'runtimes',
  inputs: MetricInputs,
  demand: Demand,
): Promise<Ranking<AgentRow>> {
  return client.withServer(demand, async (server) => {
    const window = windowFor(inputs, server);
    const agent = of === 'runtimes' ? findAgent(server, inputs.service ?? '') : undefined;
    const { names, cutAt } = agent
      ? await findRuntimes(client, agent, window.fromMs, server, demand)
      : { names: server.agents.map(({ name }) => name) };
    const expression = seriesExpression(metricOf('tokens', 'type'), agent ? 'runtime' : 'agent');
    const results = await inBatches(names, demand, (name) => {
      const entity = agent ? { serviceName: agent.name, serviceInstanceName: name } : { serviceName: name };
      return loadOrFailure(client, expression, entity, window, demand);
    });
    const rows = await inBatches(names, demand, (name, index) => toAgentRow(name, results[index]));
    return { rows, agent: agent?.name, window, range: coveredRange(results, window), cutAt };
  });
}

/** The MCP tools called in the window or just outside it, by name. */
async function findTools(client: OapClient, serviceName: string, window: BucketWindow, demand: Demand) {
  const namesIn = async (range: TimeRange) => {
    const lists = await withDaylightSavingMargin((margin) => {
      const duration = windowDuration(padWindow({ ...window, ...range }, margin));
      return execExpression(client, { expression: TOOL_NAMES_EXPRESSION, entity: { serviceName }, duration }, demand);
    });
    return lists.flatMap(({ values }) => values.flatMap(({ id }) => id ?? []));
  };
  const namesByRange = await Promise.all(splitForStorage(window).map(namesIn));
  const isCut = namesByRange.some(({ length }) => length >= MAX_TOOL_NAMES);
  return { names: [...new Set(namesByRange.flat())].sort(), cutAt: isCut ? MAX_TOOL_NAMES : undefined };
}

function toToolRow(name: string, [calls, outcomes, time]: FrameOrFailure[]): ToolRow {
  const failed = totalOf(seriesOf(outcomes).filter((outcome) => outcome.name === 'failed'));
  const failures = Object.entries({ calls, failed: outcomes, durationMs: time }).filter(([, each]) => !isFrame(each));
  return {
    name,
    calls: totalOf(seriesOf(calls)),
    failed: failed ?? (seriesOf(outcomes).length > 0 ? 0 : null),
    durationMs: totalOf(seriesOf(time)),
    failure: failures.at(0)?.[1] as WidgetError | undefined,
    unread: failures.map(([key]) => key),
  };
}

/**
 * Totals for each MCP tool. With few tools it sends the same queries as a tool's charts, which can then share the
 * answers. With many, whole series would be tens of megabytes, so it lets OAP add them up where that is exact.
 */
export function rankTools(client: OapClient, inputs: MetricInputs, demand: Demand): Promise<Ranking<ToolRow>> {
  return client.withServer(demand, async (server) => {
    const window = windowFor(inputs, server);
    const serviceName = findAgent(server, inputs.service ?? '').name;
    const { names, cutAt } = await findTools(client, serviceName, window, demand);
    const expressions = ['calls', 'outcomes', 'time'].map((each) => seriesExpression(metricOf('tool', each), 'tool'));
    const entityOf = (endpointName: string) => ({ serviceName, endpointName });
    const readSeries = (name: string) =>
      Promise.all(expressions.map((each) => loadOrFailure(client, each, entityOf(name), window, demand)));
    const readServerTotals =
      names.length > ROWS_PER_BATCH && serverTotalsReader(client, expressions, entityOf(names[0]), window, demand);
    const results = await inBatches(
      names,
      demand,
      async (name) => (readServerTotals && (await readServerTotals(entityOf(name)))) || readSeries(name),
    );
    const rows = await inBatches(names, demand, (name, index) => toToolRow(name, results[index]));
    return {
      // A tool with no calls was used only just outside the range.
      rows: rows.filter(({ calls, unread }) => calls !== null || unread.includes('calls')),
      agent: serviceName,
      window,
      range: coveredRange(results.flat(), window),
      cutAt,
    };
  });
}
