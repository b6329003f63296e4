import { describeBasis, describeEstimate, describeUnpriced, nameModels } from '../../prices/describe.js';
import { str, type Locale } from '../../text/locale.js';
import type { CostFacts } from '../chart.js';
import type { LoadedChart } from '../load-chart.js';

/** What a cost leaves out. Empty if nothing. */
export function describeCostGaps(locale: Locale, { unpriced, partlyReported, estimatesAreOff }: CostFacts): string {
  const { msg } = locale;
  return [
    describeUnpriced(locale, unpriced),
    unpriced.length > 0 && estimatesAreOff && msg('Estimates are off.'),
    partlyReported.length > 0 &&
      msg(str`Cost was reported for only part of the use of: ${nameModels(locale, partlyReported)}.`),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What a cost rests on, and what it leaves out. */
export function describeCost(locale: Locale, cost: CostFacts, length: 'full' | 'short' = 'full'): string {
  const basis = cost.estimated
    ? (length === 'full' ? describeEstimate : describeBasis)(locale, cost.basis)
    : locale.msg('The agent’s own figure in USD, not a bill.');
  return `${describeCostGaps(locale, cost)} ${basis}`.trim();
}

/** The facts of several costs that are shown together. */
export function joinCostFacts(facts: CostFacts[]): CostFacts {
  const union = (key: 'unpriced' | 'partlyReported') => [...new Set(facts.flatMap((each) => each[key]))].sort();
  return {
    estimated: facts.some(({ estimated }) => estimated),
    isLowerBound: facts.some(({ isLowerBound }) => isLowerBound),
    unpriced: union('unpriced'),
    partlyReported: union('partlyReported'),
    basis: {
      listDate: facts.find(({ basis }) => basis.listDate)?.basis.listDate,
      usesHostTable: facts.some(({ basis }) => basis.usesHostTable),
    },
    estimatesAreOff: facts.some(({ estimatesAreOff }) => estimatesAreOff),
  };
}

/** The facts behind a chart's costs. The previous period adds only that it is an estimate, and on what. */
export function shownCostFacts(current: CostFacts, previous?: CostFacts): CostFacts {
  return previous ? joinCostFacts([current, { ...previous, unpriced: [], partlyReported: [] }]) : current;
}

/** The remark under a cost chart. For one with nothing to draw, what kept it from having a cost. */
export function describeChartCost(locale: Locale, { chart, cost, previousCost }: LoadedChart): string | undefined {
  if (!cost) return undefined;
  const facts = shownCostFacts(cost, previousCost);
  if (chart.series.length > 0) return describeCost(locale, facts);
  const remedy = locale.msg(
    'Whoever set up this page can add prices, or turn on Claude Code’s own OpenTelemetry exporter.',
  );
  return facts.isLowerBound ? `${describeCostGaps(locale, facts)} ${remedy}` : undefined;
}
