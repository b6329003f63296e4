import type { Demand, OapClient } from '../../oap/client.js';
import { execExpression, type Entity } from '../../oap/queries.js';
import { findAgents, subjectName } from '../../oap/server.js';
import { splitForStorage } from '../../oap/storage-limit.js';
import { padWindow, windowDuration, type BucketWindow } from '../../time/buckets.js';
import { withDaylightSavingMargin } from '../../time/daylight-saving-margin.js';
import type { TimeRange } from '../../time/range.js';
import { MAX_TOOL_NAMES, metricOf, seriesExpression, TOOL_NAMES_EXPRESSION } from '../catalog.js';
import { loadFrame, type DataFrame } from '../data-frame.js';
import { windowFor, type MetricInputs } from '../load-chart.js';
import { loadComparedFrames, type ComparedFrames } from '../periods.js';
import {
  comparedPeriods,
  coveredRange,
  failuresOf,
  inBatches,
  orFailure,
  ROWS_PER_BATCH,
  toMove,
  totalOf,
  unlessFailed,
  type Move,
  type OrFailure,
  type RankedRow,
  type Ranking,
} from './ranking.js';
import { serverTotalsReader } from './server-totals.js';

export interface ToolRow extends RankedRow {
  calls: number | null;
  failed: number | null;
  durationMs: number | null;
  previousCalls: number | null;
  callsMove?: Move;
}

/** Up to this many, the list asks for all that a tool's charts need, so that they show without another request. */
const FEW_TOOLS = 24;

const seriesOf = (result: OrFailure<DataFrame>) => unlessFailed(result)?.answers.flat() ?? [];

/** The MCP tools called in the window or just outside it. Tools of several agents that share a name count as one. */
async function findTools(client: OapClient, agents: string[], window: BucketWindow, demand: Demand) {
  const namesIn = async (serviceName: string, range: TimeRange) => {
    const lists = await withDaylightSavingMargin((margin) => {
      const duration = windowDuration(padWindow({ ...window, ...range }, margin));
      return execExpression(client, { expression: TOOL_NAMES_EXPRESSION, entity: { serviceName }, duration }, demand);
    });
    return lists.flatMap(({ values }) => values.flatMap(({ id }) => id ?? []));
  };
  const lists = await Promise.all(
    agents.map((agent) => Promise.all(splitForStorage(window).map((range) => namesIn(agent, range)))),
  );
  const namesByAgent = lists.map((byRange) => new Set(byRange.flat()));
  const names = [...new Set(lists.flat(2))].sort();
  const areFew = names.length * agents.length <= FEW_TOOLS;
  return {
    names,
    areFew,
    entitiesOf: (endpointName: string): Entity[] =>
      agents
        .filter((_, index) => areFew || namesByAgent[index].has(endpointName))
        .map((serviceName) => ({ serviceName, endpointName })),
    cutAt: lists.flat().some(({ length }) => length >= MAX_TOOL_NAMES) ? MAX_TOOL_NAMES : undefined,
  };
}

function toToolRow(
  name: string,
  [calls, outcomes, time]: OrFailure<DataFrame>[],
  compared: OrFailure<ComparedFrames | null | undefined>,
): ToolRow {
  const failed = totalOf(seriesOf(outcomes).filter((outcome) => outcome.name === 'failed'));
  const callsMove = toMove(compared, (frame) => ({ total: totalOf(seriesOf(frame)) }));
  return {
    name,
    calls: totalOf(seriesOf(calls)),
    failed: failed ?? (seriesOf(outcomes).length > 0 ? 0 : null),
    durationMs: totalOf(seriesOf(time)),
    previousCalls: callsMove?.previous.total ?? null,
    callsMove,
    ...failuresOf([
      [['calls'], calls],
      [['failed'], outcomes],
      [['durationMs'], time],
      [['previousCalls'], compared],
    ]),
  };
}

/**
 * Totals for each MCP tool. With few tools it sends the same queries as a tool's charts, which can then share the
 * answers. With many, whole series would be tens of megabytes, so it lets OAP add them up where that is exact.
 */
export function rankTools(client: OapClient, inputs: MetricInputs, demand: Demand): Promise<Ranking<ToolRow>> {
  return client.withServer(demand, async (server) => {
    const { service = '', compare } = inputs;
    const window = windowFor(inputs, server);
    const agents = findAgents(server, service).map(({ name }) => name);
    const { names, areFew, entitiesOf, cutAt } = await findTools(client, agents, window, demand);
    const expressions = ['calls', 'outcomes', 'time'].map((each) => seriesExpression(metricOf('tool', each), 'tool'));
    const queryOf = (name: string, expression: string) => ({
      expressions: [expression],
      entities: entitiesOf(name),
      window,
    });
    const readServerTotals =
      names.length > ROWS_PER_BATCH && serverTotalsReader(client, expressions, entitiesOf(names[0])[0], window, demand);
    const readTotals = async (name: string) => {
      const [entity, another] = entitiesOf(name);
      const totals = readServerTotals && !another && (await readServerTotals(entity));
      return (
        totals || Promise.all(expressions.map((each) => orFailure(loadFrame(client, queryOf(name, each), demand))))
      );
    };
    const readCompared = async (name: string) => {
      const read = (each: string) => orFailure(loadComparedFrames(client, queryOf(name, each), inputs, demand));
      const [calls] = await Promise.all(compare ? expressions.slice(0, areFew ? undefined : 1).map(read) : []);
      return calls;
    };
    const results = await inBatches(names, demand, (name) => Promise.all([readTotals(name), readCompared(name)]));
    const rows = await inBatches(names, demand, (name, index) => toToolRow(name, ...results[index]));
    return {
      // A tool with no calls was used only just outside the range.
      rows: rows.filter(({ calls, unread }) => calls !== null || unread.includes('calls')),
      agent: subjectName(server, service),
      window,
      range: coveredRange(
        results.flatMap(([totals]) => totals),
        window,
      ),
      periods: comparedPeriods(results.map(([, compared]) => compared)),
      cutAt,
    };
  });
}
