// Charts with one series for each runtime or agent.
import type { Entity } from '../oap/queries.js';
import { certaintyOf, type Chart, type ChartSeries, type Period, type Summary } from './chart.js';
import { answersOf, type DataFrame } from './data-frame.js';
import { REST, type Metric, type TokenType } from './metric.js';
import { addUp, mergeByName, sum } from './series.js';

export { findRuntimes } from './runtimes.js';

const MAX_NAMED_GROUPS = 5;

export const groupOf = ({ groupBy }: Metric, entity: Entity) =>
  groupBy === 'agent' ? entity.serviceName : (entity.serviceInstanceName ?? '');

/** From a frame of each entity's tokens by type. */
export function tokensByGroup(
  metric: Metric,
  frame: DataFrame,
  entities: Entity[],
  types?: readonly TokenType[],
): Summary {
  const named = answersOf(frame, entities).flatMap(([byType], index) =>
    byType
      .filter(({ name }) => !types || types.includes(name as TokenType))
      .map(({ values }) => ({ name: groupOf(metric, entities[index]), values })),
  );
  return { series: mergeByName(named).map(({ name, values }) => ({ name, values, total: sum(values) })) };
}

type Total = Period['series'][number];

function joinTotals(rest: Total[]): Total {
  const certainty = certaintyOf({
    estimated: rest.some(({ estimated }) => estimated),
    isLowerBound: rest.some(({ isLowerBound }) => isLowerBound),
  });
  return { name: REST, total: sum(rest.map(({ total }) => total)), ...certainty };
}

/** Keeps the greatest few series, and joins the rest into one. A single one is never left to stand for "the rest". */
export function joinRest(chart: Chart): Chart {
  const { series, comparison, timesMs } = chart;
  if (series.length <= MAX_NAMED_GROUPS + 1) return chart;
  const ranked = series.toSorted((a, b) => (b.total ?? -1) - (a.total ?? -1));
  const [top, rest] = [ranked.slice(0, MAX_NAMED_GROUPS), ranked.slice(MAX_NAMED_GROUPS)];
  const isTop = ({ name }: Total) => top.some((each) => each.name === name);
  const joinPeriod = (period: Period): Period => ({
    ...period,
    series: [...period.series.filter(isTop), joinTotals(period.series.filter((each) => !isTop(each)))],
  });
  const joined: ChartSeries = { ...joinTotals(rest), values: addUp(rest, timesMs.length), joined: rest.length };
  return {
    ...chart,
    series: [...top, joined],
    ...(comparison && {
      comparison: { ...comparison, current: joinPeriod(comparison.current), previous: joinPeriod(comparison.previous) },
    }),
  };
}
