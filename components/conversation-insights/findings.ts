import { cacheShare, costIsLowerBound, costOf, tokenTotals } from '../../src/conversation/insights/tokens.js';
import { toolResults } from '../../src/conversation/insights/results.js';
import { toolUse } from '../../src/conversation/insights/tools.js';
import { hasPrices, totalIsLowerBound } from './bounds.js';
import { missesIn } from './misses-view.js';
import type { Figures } from './subview.js';

const MAX_RESULTS = 100;

const NO_FINDINGS = {
  usage: null,
  costUsd: null,
  unpriced: null,
  isLowerBound: null,
  cacheShare: null,
  modelCalls: null,
  callsWithoutUsage: null,
  failedTools: null,
  cacheMisses: null,
  loops: null,
  largestResults: null,
};

/** What the element adds to `data`. */
export function findings(figures: Figures | undefined) {
  if (!figures) return NO_FINDINGS;
  const { conversation, scope } = figures;
  const { total, unpricedModels } = tokenTotals(conversation, scope);
  const { failures, loops } = toolUse(conversation, scope.excerpt);
  const { reportedCalls, unreportedCalls, out, cache_read, cache_write } = total;
  return {
    usage: reportedCalls > 0 ? { in: total.in, out, cache_read, cache_write } : null,
    costUsd: costOf(total),
    unpriced: scope.prices?.isOff === false ? [...unpricedModels].filter(Boolean) : null,
    isLowerBound: hasPrices(figures) ? costIsLowerBound(conversation, total) : totalIsLowerBound(figures),
    cacheShare: cacheShare(total),
    modelCalls: reportedCalls + unreportedCalls,
    callsWithoutUsage: unreportedCalls,
    failedTools: failures,
    cacheMisses: missesIn(figures).map(({ step, kind }) => ({ step: conversation.idOf(step), kind })),
    loops: loops.map((loop) => ({ ...loop, step: conversation.idOf(loop.step) })),
    largestResults: toolResults(conversation, scope)
      .slice(0, MAX_RESULTS)
      .map(({ step, bytes }) => ({ step: conversation.idOf(step), bytes })),
  };
}
