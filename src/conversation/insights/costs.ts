// What single calls cost. Each is priced at its own model's rates for its time and for the size of its context.
import type { Prices, TokenCounts } from '../../prices/prices.js';
import { modelOf } from '../ledger/ledger.js';
import type { Conversation } from '../model/conversation.js';
import { contextTokens, type CacheMiss } from './cache-misses.js';

function tokensOf({ steps }: Conversation, step: number) {
  const { tokensIn, tokensOut, cacheRead, cacheWrite } = steps;
  return {
    input: tokensIn[step],
    output: tokensOut[step],
    cacheRead: cacheRead[step],
    cacheCreation: cacheWrite[step],
  };
}

/** What these tokens cost as a part of this call, in USD. Null if the call is unpriced. */
function costIn(conversation: Conversation, prices: Prices | undefined, step: number, tokens: TokenCounts) {
  const model = modelOf(conversation, step);
  if (!prices || !model) return null;
  return prices.costAt(model, tokens, conversation.steps.timeMs[step], contextTokens(conversation, step));
}

/** For a call that never finished, only its input. */
export const callCost = (conversation: Conversation, prices: Prices | undefined, step: number): number | null =>
  costIn(conversation, prices, step, tokensOf(conversation, step));

/** How a call paid for the first `count` tokens of its context: a cache holds the start, and plain input comes last. */
function firstTokens(conversation: Conversation, step: number, count: number): TokenCounts {
  const all = tokensOf(conversation, step);
  const cacheRead = Math.min(count, all.cacheRead);
  const cacheCreation = Math.min(count - cacheRead, all.cacheCreation);
  return { cacheRead, cacheCreation, input: count - cacheRead - cacheCreation };
}

/** What a call paid for the first `count` tokens of its context. */
export const costOfFirst = (conversation: Conversation, prices: Prices | undefined, step: number, count: number) =>
  costIn(conversation, prices, step, firstTokens(conversation, step, count));

/** What a miss cost over a hit, which would have read from cache all that was cached before. */
export function missCost(conversation: Conversation, prices: Prices | undefined, { step, previous }: CacheMiss) {
  const { cacheRead, cacheWrite } = conversation.steps;
  const cached = Math.min(cacheRead[previous] + cacheWrite[previous], contextTokens(conversation, step));
  const paid = costOfFirst(conversation, prices, step, cached);
  const hit = costIn(conversation, prices, step, { cacheRead: cached });
  return paid === null || hit === null ? null : paid - hit;
}
