// Where an agent reports a model's cost, that figure stands. Any other model's is estimated from its tokens.
import type { Entity } from '../../oap/queries.js';
import { makersId, withoutDate } from '../../prices/model-id.js';
import type { Prices, TokenCounts } from '../../prices/prices.js';
import { foldName } from '../../text/fold-text.js';
import { MINUTE_MS } from '../../time/zone.js';
import type { ChartSeries, Summary } from '../chart.js';
import { answersOf, type DataFrame } from '../data-frame.js';
import { addUp, divide, sum, type StoredSeries, type Values } from '../series.js';

export { loadPrices } from '../../prices/load-prices.js';

const MILLIONTHS = 1e6;
/** Cost and tokens come from two senders, which file one call this far apart at most. */
const SENDER_LAG_MS = 5 * MINUTE_MS;
/** With a greater share of a model's tokens at times that have no reported cost, the report is incomplete. */
const MAX_UNREPORTED_SHARE = 0.1;

/** What one entity spent on one model, in millionths of a dollar. */
interface ModelCost extends StoredSeries {
  entity: Entity;
  estimated?: boolean;
  /** Some or all of its tokens have no price. */
  isUnpriced?: boolean;
  isPartlyReported?: boolean;
}

interface Usage {
  entity: Entity;
  reported: StoredSeries[];
  /** Each model's series, one for each type of token. */
  tokens: Map<string, StoredSeries[]>;
}

const modelKey = (model: string) => withoutDate(makersId(model));
const totalOf = (series: StoredSeries[]) => sum(series.flatMap(({ values }) => values)) ?? 0;

function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The reported costs that no tokens of the same name go with. The two senders can spell one model differently. */
const looseReports = ({ reported, tokens }: Usage) => reported.filter(({ name }) => !tokens.has(name));

/** The reports that stand for a model's tokens. `twinReports` are those under another spelling of the agent's name. */
function reportsFor(model: string, usage: Usage, twinReports: StoredSeries[]): StoredSeries[] {
  const isSameModel = ({ name }: StoredSeries) => modelKey(name) === modelKey(model);
  return [
    ...usage.reported.filter(({ name }) => name === model),
    ...[...looseReports(usage), ...twinReports].filter(isSameModel),
  ];
}

/** Whether many tokens were used while no cost was reported, as when only some runtimes run the exporter. */
function isPartlyReported(tokens: StoredSeries[], reports: StoredSeries[], { edgesMs }: DataFrame): boolean {
  const buckets = edgesMs.length - 1;
  const reach = Math.ceil(SENDER_LAG_MS / (edgesMs[1] - edgesMs[0]));
  const reported = addUp(reports, buckets);
  const isUnreported = (_: unknown, index: number) =>
    reported.slice(Math.max(0, index - reach), index + reach + 1).every((value) => value === null);
  return (sum(addUp(tokens, buckets).filter(isUnreported)) ?? 0) > MAX_UNREPORTED_SHARE * totalOf(tokens);
}

function estimate(model: string, byType: StoredSeries[], { edgesMs }: DataFrame, prices: Prices) {
  let isUnpriced = false;
  const values: Values = edgesMs.slice(0, -1).map((atMs, index) => {
    if (byType.every(({ values }) => values[index] === null)) return null;
    const tokens: TokenCounts = Object.fromEntries(byType.map(({ type = '', values }) => [type, values[index]]));
    const usd = prices.costOfSum(model, tokens, atMs);
    isUnpriced ||= usd === null && Object.values(tokens).some(Boolean);
    return usd === null ? null : usd * MILLIONTHS;
  });
  return { values, isUnpriced, estimated: values.some((value) => value !== null) };
}

function modelCosts(usage: Usage, twinReports: StoredSeries[], frame: DataFrame, prices: Prices): ModelCost[] {
  const { entity, reported, tokens } = usage;
  const fromTokens = [...tokens].flatMap(([name, byType]): ModelCost[] => {
    const reports = reportsFor(name, usage, twinReports);
    if (reports.length === 0) return [{ name, entity, ...estimate(name, byType, frame, prices) }];
    return isPartlyReported(byType, reports, frame) ? [{ name, entity, values: [], isPartlyReported: true }] : [];
  });
  return [...reported.map((series) => ({ ...series, entity })), ...fromTokens];
}

function toSeries(name: string, costs: ModelCost[], buckets: number): ChartSeries {
  const withValues = costs.filter(({ values }) => values.length > 0);
  const millionths = addUp(withValues, buckets);
  return {
    name,
    values: millionths.map((value) => divide(value, MILLIONTHS)),
    total: divide(sum(millionths), MILLIONTHS),
    ...(costs.some(({ estimated }) => estimated) && { estimated: true }),
    ...(costs.some((cost) => cost.isUnpriced || cost.isPartlyReported) && { isLowerBound: true }),
  };
}

/**
 * Cost in USD, from a frame that holds each entity's reported cost and then its tokens by model and type.
 * @param seriesNameOf By default there is one series for each model.
 */
export function summarizeCost(
  frame: DataFrame,
  entities: Entity[],
  prices: Prices,
  seriesNameOf?: (entity: Entity) => string,
): Summary {
  const usages = answersOf(frame, entities).map(([reported, tokens], index): Usage => {
    return { entity: entities[index], reported, tokens: groupBy(tokens, ({ name }) => name) };
  });
  // By default the exporter reports as `claude-code` what the Sessionizer counts under `Claude Code`.
  const byAgent = [...groupBy(usages, ({ entity }) => entity.serviceName)];
  const costs = byAgent.flatMap(([agent, own]) => {
    const twins = byAgent.filter(([other]) => other !== agent && foldName(other) === foldName(agent));
    const twinReports = twins.flatMap(([, theirs]) => theirs.flatMap(looseReports));
    return own.flatMap((usage) => modelCosts(usage, twinReports, frame, prices));
  });
  const modelsThat = (holds: (cost: ModelCost) => unknown) =>
    [...new Set(costs.filter(holds).map(({ name }) => name))].sort();
  const estimatedModels = modelsThat(({ estimated }) => estimated);
  const [unpriced, partlyReported] = [
    modelsThat((cost) => cost.isUnpriced),
    modelsThat((cost) => cost.isPartlyReported),
  ];
  return {
    series: [...groupBy(costs, ({ name, entity }) => seriesNameOf?.(entity) ?? name)]
      .map(([name, each]) => toSeries(name, each, frame.edgesMs.length - 1))
      .filter(({ total }) => total !== null),
    cost: {
      estimated: estimatedModels.length > 0,
      isLowerBound: unpriced.length + partlyReported.length > 0,
      unpriced,
      partlyReported,
      basis: prices.basisOf(estimatedModels, [frame.edgesMs[0], frame.edgesMs.at(-1)! - 1]),
      estimatesAreOff: prices.isOff,
    },
  };
}
