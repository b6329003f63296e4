import type { Prices } from '../../prices/prices.js';
import type { Spend } from '../ledger/spend.js';

/** What a conversation used within the list's range. */
export interface Measured {
  /** All four types. Null if its calls reported none. */
  tokens: number | null;
  /** Estimated. Null if none of its calls has a price. */
  costUsd: number | null;
  failedTools: number;
  /** Some calls are unfinished or may be missing, so that tokens and cost are lower bounds. */
  isLowerBound: boolean;
  pricedModels: string[];
  /** The models that the cost leaves out. An unknown one is ''. */
  unpricedModels: string[];
}

export function priceSpend(spend: Spend, prices: Prices): Measured {
  const [priced, unpriced] = [new Set<string>(), new Set<string>()];
  let [tokens, costUsd] = [0, 0];
  for (const { model, atMs, contextTokens, in: input, out, cache_read, cache_write } of spend.groups) {
    const counts = { input, output: out, cacheRead: cache_read, cacheCreation: cache_write };
    const usd = model ? prices.costAt(model, counts, atMs, contextTokens) : null;
    tokens += input + out + cache_read + cache_write;
    costUsd += usd ?? 0;
    (usd === null ? unpriced : priced).add(model);
  }
  // No call within the range is a true zero, unless the runtime never counts tokens.
  const isKnown = spend.groups.length > 0 || (spend.reportsTokens && spend.incompleteCalls === 0);
  return {
    tokens: isKnown ? tokens : null,
    costUsd: isKnown && !prices.isOff && (priced.size > 0 || unpriced.size === 0) ? costUsd : null,
    failedTools: spend.failedTools,
    isLowerBound: spend.incompleteCalls > 0 || spend.mayLackCalls,
    pricedModels: [...priced],
    unpricedModels: prices.isOff ? [] : [...unpriced],
  };
}
