// Marks for figures that leave out some model calls, because those reported no usage, have no price or were lost.
import {
  costIsLowerBound,
  costOf,
  isLowerBound,
  mayLackInput,
  type Tally,
  tokenTotals,
} from '../../src/conversation/insights/tokens.js';
import { mayLackCalls } from '../../src/conversation/ledger/ledger.js';
import { describeEstimate, describeUnpriced, formatMoneyShort } from '../../src/prices/describe.js';
import { type Locale, str } from '../../src/text/locale.js';
import type { Figures } from './subview.js';

export const totalOf = ({ conversation, scope }: Figures): Tally => tokenTotals(conversation, scope).total;

/** Whether money is shown at all. */
export const hasPrices = (figures: Figures): boolean => totalOf(figures).pricedCalls > 0;

export const totalIsLowerBound = (figures: Figures): boolean => isLowerBound(figures.conversation, totalOf(figures));

export const totalMayLackInput = (figures: Figures): boolean => mayLackInput(figures.conversation, totalOf(figures));

export const markLowerBound = (figure: string, isBound: boolean): string => (isBound ? `≥\u00a0${figure}` : figure);

/** What is missing could move a share either way, so it is marked as an estimate, not a lower bound. */
export const markShare = (percent: string, isUncertain: boolean): string =>
  isUncertain ? `≈\u00a0${percent}` : percent;

/** Below this, a column of amounts is a column of zeros to count. */
const LEAST_SHOWN_USD = 0.001;

/** All money here is worked out from tokens. */
export function formatCost(locale: Locale, usd: number | null, isBound = false): string {
  if (usd && usd > 0 && usd < LEAST_SHOWN_USD && !isBound) return `<\u00a0${formatMoneyShort(locale, LEAST_SHOWN_USD)}`;
  return formatMoneyShort(locale, usd, { estimated: true, isLowerBound: isBound });
}

export function formatTotalCost(locale: Locale, figures: Figures): string {
  const total = totalOf(figures);
  return formatCost(locale, costOf(total), costIsLowerBound(figures.conversation, total));
}

/** Why token figures are marked, and what the marks mean. Empty if none is. */
export function boundsNote(locale: Locale, figures: Figures): string {
  const { reportedCalls, unreportedCalls, unfinishedCalls } = totalOf(figures);
  const [unreported, unfinished, calls] = [unreportedCalls, unfinishedCalls, reportedCalls + unreportedCalls].map(
    (count) => locale.number(count),
  );
  return [
    unreportedCalls > 0 && locale.msg(str`${unreported} of ${calls} model calls reported no usage.`),
    unfinishedCalls > 0 && locale.msg(str`For ${unfinished} of ${calls} model calls, only the input is known.`),
    mayLackCalls(figures.conversation) && locale.msg('Some of this conversation is missing or damaged.'),
    totalMayLackInput(figures)
      ? locale.msg('≥ means at least. Shares (≈) and cache misses rest on the reported calls only.')
      : unfinishedCalls > 0 && locale.msg('≥ means at least.'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What the money rests on, and the models that it leaves out. */
export function pricesNote(locale: Locale, figures: Figures): string {
  const { conversation, scope } = figures;
  if (!scope.prices || scope.prices.isOff) return '';
  const { pricedModels, unpricedModels } = tokenTotals(conversation, scope);
  const { from = 0, to = 0 } = conversation.summary ?? {};
  return [
    pricedModels.size > 0 && describeEstimate(locale, scope.prices.basisOf(pricedModels, [from, to])),
    describeUnpriced(locale, [...unpricedModels]),
  ]
    .filter(Boolean)
    .join(' ');
}
