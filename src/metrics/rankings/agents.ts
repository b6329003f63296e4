import type { Demand, OapClient } from '../../oap/client.js';
import type { Entity } from '../../oap/queries.js';
import { findAgents, subjectName, type ServerFacts } from '../../oap/server.js';
import type { Prices } from '../../prices/prices.js';
import type { BucketWindow } from '../../time/buckets.js';
import { hasErrorCode, WidgetError } from '../../widget-error.js';
import { expressionsOf, metricOf, type Metric } from '../catalog.js';
import { certaintyOf, type CostFacts, type Total } from '../chart.js';
import { loadFrame, type DataFrame } from '../data-frame.js';
import { costCode, windowFor, type MetricInputs } from '../load-chart.js';
import { loadComparedFrames, type ComparedFrames } from '../periods.js';
import { findRuntimes } from '../runtimes.js';
import { addUp, sum, weightedCacheShare, type Values } from '../series.js';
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
  type RankingDemand,
} from './ranking.js';

export interface AgentRow extends RankedRow {
  tokens: number | null;
  /** Token-weighted, in percent. */
  cacheShare: number | null;
  costUsd: number | null;
  previousTokens: number | null;
  previousCostUsd: number | null;
  /** Tokens in each bucket. */
  trend: Values;
  cost?: CostFacts;
  tokensMove?: Move;
  costMove?: Move<Total & { cost?: CostFacts }>;
}

export interface AgentRanking extends Ranking<AgentRow> {
  /** What the rows' changes are measured in: money, unless that would miss some of what moved. */
  moveUnit: 'usd' | 'tokens';
}

/** What was read of one metric for one row. */
interface Reading {
  frame: OrFailure<DataFrame>;
  compared: OrFailure<ComparedFrames | null | undefined>;
}

function toTokenCells({ frame: result, compared }: Reading) {
  const frame = unlessFailed(result);
  const [series, buckets] = frame ? [frame.answers.flat(), frame.edgesMs.length - 1] : [[], 0];
  const trend = addUp(series, buckets);
  const tokensMove = toMove(compared, ({ answers }) => ({ total: totalOf(answers.flat()) }));
  const previousTokens = tokensMove?.previous.total ?? null;
  return {
    tokens: sum(trend),
    cacheShare: weightedCacheShare(series, buckets).total,
    trend,
    tokensMove,
    previousTokens,
  };
}

function toCostCells({ frame: result, compared }: Reading, entities: Entity[], prices: Prices) {
  const costIn = (frame: DataFrame) => {
    const { series, cost } = costCode.module.summarizeCost(frame, entities, prices);
    return { total: sum(series.map(({ total }) => total)), ...certaintyOf(cost), cost };
  };
  const frame = unlessFailed(result);
  const { total: costUsd = null, cost } = frame ? costIn(frame) : {};
  const costMove = toMove(compared, costIn);
  return { costUsd, cost, costMove, previousCostUsd: costMove?.previous.total ?? null };
}

function toRow(name: string, tokens: Reading, cost?: Reading, costCells?: ReturnType<typeof toCostCells>): AgentRow {
  return {
    name,
    ...toTokenCells(tokens),
    ...(costCells ?? { costUsd: null, previousCostUsd: null }),
    ...failuresOf([
      [['tokens', 'cacheShare'], tokens.frame],
      [['previousTokens'], tokens.compared],
      [['costUsd'], cost?.frame],
      [['previousCostUsd'], cost?.compared],
    ]),
  };
}

function moveUnitOf(rows: AgentRow[]): AgentRanking['moveUnit'] {
  const isWhollyPriced = ({ costMove }: AgentRow) =>
    costMove && [costMove.current, costMove.previous].every(({ cost }) => !cost?.unpriced.length);
  return rows.every(isWhollyPriced) ? 'usd' : 'tokens';
}

async function findRows(
  client: OapClient,
  of: 'agents' | 'runtimes',
  service: string,
  { fromMs }: BucketWindow,
  server: ServerFacts,
  demand: Demand,
): Promise<{ names: string[]; entitiesOf: Map<string, Entity[]>; agent?: string; cutAt?: number }> {
  if (of === 'agents') {
    const names = server.agents.map(({ name }) => name);
    return { names, entitiesOf: new Map(names.map((serviceName) => [serviceName, [{ serviceName }]])) };
  }
  const runtimes = await findRuntimes(client, findAgents(server, service), fromMs, server, demand);
  return { ...runtimes, agent: subjectName(server, service) };
}

/** Prices that cannot be fetched cost only their column. A table that cannot be read is the host's fault, and throws. */
async function loadPricesOrFailure(input: string, demand: Demand): Promise<OrFailure<Prices>> {
  try {
    return await (await costCode.load()).loadPrices(input, demand);
  } catch (error) {
    if (hasErrorCode(error, 'script-failed', 'no-prices')) return error;
    throw error;
  }
}

export async function rankAgents(
  client: OapClient,
  of: 'agents' | 'runtimes',
  inputs: MetricInputs,
  demand: RankingDemand<AgentRanking>,
): Promise<AgentRanking> {
  const loadingPrices = loadPricesOrFailure(inputs.prices ?? '', demand);
  const rank = async (server: ServerFacts): Promise<AgentRanking> => {
    const window = windowFor(inputs, server);
    const { names, entitiesOf, ...subject } = await findRows(client, of, inputs.service ?? '', window, server, demand);
    const read = (metric: Metric) =>
      inBatches(names, demand, async (name): Promise<Reading> => {
        const expressions = expressionsOf(metric, of === 'agents' ? 'agent' : 'runtime');
        const query = { expressions, entities: entitiesOf.get(name)!, window };
        const [frame, compared] = await Promise.all([
          orFailure(loadFrame(client, query, demand)),
          inputs.compare ? orFailure(loadComparedFrames(client, query, inputs, demand)) : undefined,
        ]);
        return { frame, compared };
      });
    const toRanking = (tokens: Reading[], rows: AgentRow[]) => ({
      ...subject,
      rows,
      window,
      range: coveredRange(
        tokens.map(({ frame }) => frame),
        window,
      ),
      periods: comparedPeriods(tokens.map(({ compared }) => compared)),
      moveUnit: moveUnitOf(rows),
    });

    const readingTokens = read(metricOf('tokens', 'type'));
    // A long list shows its tokens first, since its costs take several times as much data.
    if (names.length > ROWS_PER_BATCH && demand.showPartial) {
      const tokens = await readingTokens;
      demand.showPartial(
        toRanking(tokens, await inBatches(names, demand, (name, index) => toRow(name, tokens[index]))),
      );
    }
    const [tokens, costs, prices] = await Promise.all([readingTokens, read(metricOf('agent', 'cost')), loadingPrices]);
    const rows = await inBatches(names, demand, (name, index) =>
      prices instanceof WidgetError
        ? toRow(name, tokens[index], { frame: prices, compared: undefined })
        : toRow(name, tokens[index], costs[index], toCostCells(costs[index], entitiesOf.get(name)!, prices)),
    );
    return toRanking(tokens, rows);
  };
  const [ranking] = await Promise.all([client.withServer(demand, rank), loadingPrices]);
  return ranking;
}
