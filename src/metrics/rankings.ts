// True totals for each agent, runtime and MCP tool. `top_n` averages and `sum()` turns no data into 0 and counts a
// repeated hour twice, so each row's series is read and added up here, unless `sums.ts` can rule both out.
import type { Demand, OapClient } from '../oap/client.js';
import { toDuration } from '../oap/duration.js';
import { execExpression, listInstances, type Entity } from '../oap/queries.js';
import { findAgent, type Named, type Server } from '../oap/server.js';
import { windowsOf } from '../oap/windows.js';
import { padWindow, windowDuration, type BucketRange, type BucketWindow } from '../time/buckets.js';
import type { TimeRange } from '../time/range.js';
import { withMargin } from '../time/skipped-hour.js';
import { HOUR_MS } from '../time/zone.js';
import { queueHeavyWork } from '../async/scheduler.js';
import { WidgetError } from '../widget-error.js';
import { MAX_TOOL_NAMES, metricOf, seriesExpression, TOOL_NAMES_EXPRESSION } from './catalog.js';
import { frameRange } from './chart.js';
import { loadFrame, type Frame } from './frame.js';
import { windowFor, type MetricInputs } from './load-chart.js';
import { addUp, sum, weightedCacheShare, type StoredSeries, type Values } from './series.js';
import { sumReader } from './sums.js';

/** The most runtimes that OAP lists, on SQL storage and elsewhere. It does not say when it cut the list. */
const RUNTIME_LIMITS = [5000, 10_000];
/** Failures of one expression. Any other is the connection's, and fails the whole list. */
const EXPRESSION_FAILURES = ['query-failed', 'unknown-metric'];
/** As many tools as fill one request. */
const ROWS_PER_BATCH = 100;

export interface RankedRow {
  name: string;
  /** Why the numbers named in `unread` are missing. Any other null was not reported. */
  failure?: WidgetError;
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
  /** By name. */
  rows: Row[];
  /** Whose runtimes or tools they are. */
  agent?: string;
  window: BucketWindow;
  /** What is really covered. */
  range: BucketRange;
  /** Set when OAP gave as many names as it ever does, so that there may be more. */
  cutAt?: number;
}

type Reading = Frame | WidgetError;

const isFrame = (reading: Reading): reading is Frame => !(reading instanceof WidgetError);
const seriesOf = (reading: Reading) => (isFrame(reading) ? reading.answers[0] : []);
const totalOf = (series: StoredSeries[]) => sum(series.map(({ values }) => sum(values)));

/** Each expression is read apart, so that its failure costs one cell. They still travel together. */
function read(
  client: OapClient,
  expression: string,
  entity: Entity,
  window: BucketWindow,
  ask: Demand,
): Promise<Reading> {
  return loadFrame(client, { expressions: [expression], entity, window }, ask).catch((error: unknown) => {
    if (error instanceof WidgetError && EXPRESSION_FAILURES.includes(error.code)) return error;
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

/** Throws if nothing at all could be read. */
function coveredRange(readings: Reading[], window: BucketWindow): BucketRange {
  const frame = readings.find(isFrame);
  if (!frame && readings.length > 0) throw readings[0] as WidgetError;
  const { fromMs, toMs } = frame ? frameRange(frame) : window;
  return { fromMs, toMs, bucket: window.bucket };
}

/** The runtimes that have sent anything since `fromMs`, by name. OAP goes by when data arrived, which can be late. */
export async function findRuntimes(
  client: OapClient,
  agent: Named,
  fromMs: number,
  { nowMs, offsetMinutes }: Server,
  ask: Demand,
): Promise<{ names: string[]; cutAt?: number }> {
  const runtimes = await withMargin((hours) => {
    const marginMs = hours * HOUR_MS;
    const duration = toDuration(Math.min(fromMs, nowMs) - marginMs, nowMs + marginMs, 'HOUR', offsetMinutes);
    return listInstances(client, agent.id, duration, ask);
  });
  const names = [...new Set(runtimes.map(({ name }) => name))].sort();
  return { names, cutAt: RUNTIME_LIMITS.find((limit) => limit === runtimes.length) };
}

function toAgentRow(name: string, reading: Reading): AgentRow {
  if (!isFrame(reading)) {
    return { name, tokens: null, cacheShare: null, trend: [], failure: reading, unread: ['tokens', 'cacheShare'] };
  }
  const buckets = reading.edgesMs.length - 1;
  const trend = addUp(seriesOf(reading), buckets);
  const cacheShare = weightedCacheShare(seriesOf(reading), buckets).total;
  return { name, tokens: sum(trend), cacheShare, trend, unread: [] };
}

export function rankAgents(
  client: OapClient,
  of: 'agents' | 'runtimes',
  inputs: MetricInputs,
  ask: Demand,
): Promise<Ranking<AgentRow>> {
  return client.withServer(ask, async (server) => {
    const window = windowFor(inputs, server);
    const agent = of === 'runtimes' ? findAgent(server, inputs.service ?? '') : undefined;
    const { names, cutAt } = agent
      ? await findRuntimes(client, agent, window.fromMs, server, ask)
      : { names: server.agents.map(({ name }) => name) };
    const expression = seriesExpression(metricOf('tokens', 'type'), agent ? 'runtime' : 'agent');
    const readings = await inBatches(names, ask, (name) => {
      const entity = agent ? { serviceName: agent.name, serviceInstanceName: name } : { serviceName: name };
      return read(client, expression, entity, window, ask);
    });
    const rows = await inBatches(names, ask, (name, index) => toAgentRow(name, readings[index]));
    return { rows, agent: agent?.name, window, range: coveredRange(readings, window), cutAt };
  });
}

/** The MCP tools called in the window or just outside it, by name. */
async function findTools(client: OapClient, serviceName: string, window: BucketWindow, ask: Demand) {
  const namesIn = async (part: TimeRange) => {
    const lists = await withMargin((units) => {
      const duration = windowDuration(padWindow({ ...window, ...part }, units));
      return execExpression(client, { expression: TOOL_NAMES_EXPRESSION, entity: { serviceName }, duration }, ask);
    });
    return lists.flatMap(({ values }) => values.flatMap(({ id }) => id ?? []));
  };
  const parts = await Promise.all(windowsOf(window).map(namesIn));
  const isCut = parts.some(({ length }) => length >= MAX_TOOL_NAMES);
  return { names: [...new Set(parts.flat())].sort(), cutAt: isCut ? MAX_TOOL_NAMES : undefined };
}

function toToolRow(name: string, [calls, outcomes, time]: Reading[]): ToolRow {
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
 * With few tools it asks what the charts of a tool ask, so those cost no request of their own. With many, whole
 * series would be tens of megabytes, so it asks for sums where they are exact.
 */
export function rankTools(client: OapClient, inputs: MetricInputs, ask: Demand): Promise<Ranking<ToolRow>> {
  return client.withServer(ask, async (server) => {
    const window = windowFor(inputs, server);
    const serviceName = findAgent(server, inputs.service ?? '').name;
    const { names, cutAt } = await findTools(client, serviceName, window, ask);
    const expressions = ['calls', 'outcomes', 'time'].map((each) => seriesExpression(metricOf('tool', each), 'tool'));
    const entityOf = (endpointName: string) => ({ serviceName, endpointName });
    const readSeries = (name: string) =>
      Promise.all(expressions.map((each) => read(client, each, entityOf(name), window, ask)));
    const readSums = names.length > ROWS_PER_BATCH && sumReader(client, expressions, entityOf(names[0]), window, ask);
    const readings = await inBatches(
      names,
      ask,
      async (name) => (readSums && (await readSums(entityOf(name)))) || readSeries(name),
    );
    const rows = await inBatches(names, ask, (name, index) => toToolRow(name, readings[index]));
    return {
      // A tool with no calls was used only just outside the range.
      rows: rows.filter(({ calls, unread }) => calls !== null || unread.includes('calls')),
      agent: serviceName,
      window,
      range: coveredRange(readings.flat(), window),
      cutAt,
    };
  });
}
