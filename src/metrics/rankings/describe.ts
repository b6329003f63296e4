import { foldName } from '../../text/fold-text.js';
import { str, type Locale } from '../../text/locale.js';
import { describeCostGaps, describeCost, joinCostFacts, shownCostFacts } from '../cost/describe.js';
import { describeNoComparison } from '../describe-comparison.js';
import {
  describeAgent,
  describeBuckets,
  describeCut,
  describeRange,
  formatAmount,
  formatChange,
  formatTotal,
  markAmount,
  type Zones,
} from '../describe.js';
import type { Unit } from '../metric.js';
import { describeCovered, describeExpired, zonesOf, type Reader } from '../notes.js';
import type { AgentRanking } from './agents.js';
import { differenceOf, type Move, type RankedRow, type Ranking } from './ranking.js';

/** What one ranking adds to the usual words around its table. */
export interface RankingWords {
  /** Goes in the subheading, before the range. */
  detail?: string;
  emptyMessage?: string;
  /** Goes last in the notes. */
  remark?: string;
}

/** How a row moved: "+$12.40" with "+38%", and the two totals. Undefined if it reported nothing in either period. */
export function describeMove(
  locale: Locale,
  move: Move | undefined,
  unit: Unit,
): { amount: string; share: string; totals: string } | undefined {
  const difference = differenceOf(move);
  if (!move || difference === null) return undefined;
  const { current, previous } = move;
  const sign = difference > 0 ? '+' : difference < 0 ? '-' : '';
  const estimated = [current, previous].some((each) => each.estimated || each.isLowerBound);
  const [now, before] = [current, previous].map((each) =>
    each.total === null ? locale.msg('no data') : formatTotal(locale, each, unit),
  );
  return {
    amount: markAmount(locale, sign + formatAmount(locale, Math.abs(difference), unit), { estimated }),
    share: previous.total ? formatChange(locale, current.total ?? 0, previous.total, unit)! : '',
    totals: `${before} → ${now}`,
  };
}

/** Which two periods the changes are between, or why there are none. Empty without `compare`. */
function describePeriods(locale: Locale, { periods, range, window }: Ranking<unknown>, zones: Zones): string {
  if (!periods) return periods === null ? describeNoComparison(locale, range, window.nowMs) : '';
  const describePrevious = periods.current.bucket === range.bucket ? describeBuckets : describeRange;
  const current = describeBuckets(locale, periods.current, zones);
  const previous = describePrevious(locale, periods.previous, zones);
  return locale.msg(str`Change: ${current} against ${previous}.`);
}

/** What the costs of a list of agents or runtimes rest on and leave out. */
export function describeRankedCosts(locale: Locale, { rows, agent }: AgentRanking): string {
  const facts = joinCostFacts(
    rows.flatMap(({ cost, costMove }) => (cost ? shownCostFacts(cost, costMove?.previous.cost) : [])),
  );
  if (rows.every(({ costUsd }) => costUsd === null)) return describeCostGaps(locale, facts);
  const costOnly = agent ? [] : rows.filter(({ tokens, costUsd }) => tokens === null && costUsd !== null);
  const twins = costOnly.flatMap(({ name }) =>
    rows
      .filter((row) => row.cost?.estimated && foldName(row.name) === foldName(name))
      .map((row) => locale.msg(str`“${name}” reports the cost of “${row.name}”, so All agents counts it once.`)),
  );
  return [describeCost(locale, facts, 'short'), ...twins].join(' ');
}

/** The subheading: whose rows they are, and for which range. */
export function describeRankingScope(
  reader: Reader,
  ranking: Ranking<unknown>,
  namesAgent: boolean,
  detail = '',
): string {
  const { locale } = reader;
  const { agent, range, window } = ranking;
  return [
    namesAgent && agent && describeAgent(locale, agent),
    detail,
    describeCovered(reader, range, window),
    window.coldStage && locale.msg('cold stage'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The notes at the bottom: rows that failed or are missing, the periods compared, and any `remark`. */
export function describeRankingNotes(
  reader: Reader,
  ranking: Ranking<RankedRow>,
  remark?: string,
): { text: string; hasFailures: boolean } {
  const { rows, cutAt, window } = ranking;
  const { locale } = reader;
  const { msg } = locale;
  const failures = rows.flatMap(({ failure }) => failure ?? []);
  const count = locale.number(failures.length);
  const sentences = [
    failures.length > 0 &&
      locale.plural(
        failures.length,
        msg(str`${count} row could not be read in full.`),
        msg(str`${count} rows could not be read in full.`),
      ),
    failures.at(0)?.describe(locale),
    describeCut(locale, cutAt),
    describeExpired(locale, window),
    describePeriods(locale, ranking, zonesOf(reader, ranking)),
    remark,
  ];
  return { text: sentences.filter(Boolean).join(' '), hasFailures: failures.length > 0 };
}
