// What each tool result added to its agent's context, and what later calls paid to read it again. Providers count
// tokens only for whole calls, so both figures are attributions.
import type { Conversation } from '../model/conversation.js';
import { StepFlag } from '../model/step-columns.js';
import { isToolCall, Lane } from '../model/vocabulary.js';
import { contextTokens } from './cache-misses.js';
import { costOfFirst } from './costs.js';
import { derivedFor, WHOLE, type Scope } from './scope.js';
import { costOf, tokenTotals } from './tokens.js';

/** Some result is always the costliest. It is worth pointing at only from this share of the whole cost. */
const NOTABLE_SHARE = 0.2;

export interface ToolResult {
  step: number;
  bytes: number;
  /** Its share, by size, of how much the context grew. Null unless calls before and after it show a growth. */
  addedTokens: number | null;
  /** How many calls read it again after the first, until its context was reset or shrank by more than half. */
  rereads: number | null;
  /** What they paid for it. Null if none of them has a price. */
  rereadUsd: number | null;
  /** Some of those calls have no price, or reported no tokens. */
  isLowerBound: boolean;
}

/** The calls that read a context again, summed from its start. */
interface Rereads {
  calls: number;
  pricedCalls: number;
  usdPerToken: number;
}

/** The bytes that a step brings into the context, beside what the model wrote itself. */
function incomingBytes(conversation: Conversation, step: number): number {
  const { lane, textBytes, resultBytes } = conversation.steps;
  const isMessage = lane[step] === Lane.input || lane[step] === Lane.context;
  return isMessage || conversation.kindOf(step) === 'runtime.notification' ? textBytes[step] : resultBytes[step];
}

/** Shares a call's growth among the steps since the call before, and returns the tokens for each byte. */
function tokensPerByte(conversation: Conversation, previous: number, call: number, between: number[]): number | null {
  const { tokensOut, textBytes, resultBytes, parent } = conversation.steps;
  const growth = contextTokens(conversation, call) - contextTokens(conversation, previous);
  if (growth <= 0) return null;
  // What the model wrote is in the context too. Where that was not counted, or not all kept, it takes a share by size.
  const ownTokens = tokensOut[previous] < growth ? tokensOut[previous] : 0;
  let bytes = 0;
  for (const step of between) {
    const isUncounted = parent[step] >= 0 && (parent[step] !== previous || ownTokens === 0);
    bytes += isUncounted ? textBytes[step] + resultBytes[step] : incomingBytes(conversation, step);
  }
  return bytes > 0 ? (growth - ownTokens) / bytes : null;
}

function resultsOfStream(conversation: Conversation, { excerpt, prices }: Scope, stream: number): ToolResult[] {
  const { resultBytes } = conversation.steps;
  const results = new Map<number, ToolResult>();
  let sum: Rereads = { calls: 0, pricedCalls: 0, usdPerToken: 0 };
  let inContext: { result: ToolResult; before: Rereads }[] = [];
  let between: number[] = [];
  let previous = -1;

  const endContext = () => {
    for (const { result, before } of inContext) {
      const [calls, pricedCalls] = [sum.calls - before.calls, sum.pricedCalls - before.pricedCalls];
      const isPriced = pricedCalls > 0 || (calls === 0 && !!prices && !prices.isOff);
      result.rereads = calls;
      result.rereadUsd = isPriced ? result.addedTokens! * (sum.usdPerToken - before.usdPerToken) : null;
      result.isLowerBound = pricedCalls < calls;
    }
    inContext = [];
    previous = -1;
  };
  const countReread = (call: number) => {
    const isKnown = previous >= 0 && conversation.is(call, StepFlag.hasInput);
    const oldTokens = isKnown ? Math.min(contextTokens(conversation, previous), contextTokens(conversation, call)) : 0;
    const usd = oldTokens > 0 ? costOfFirst(conversation, prices, call, oldTokens) : null;
    const usdPerToken = sum.usdPerToken + (usd ? usd / oldTokens : 0);
    sum = { calls: sum.calls + 1, pricedCalls: sum.pricedCalls + (usd === null ? 0 : 1), usdPerToken };
  };
  const attributeGrowth = (call: number) => {
    const rate = previous < 0 ? null : tokensPerByte(conversation, previous, call, between);
    if (rate === null) return;
    for (const result of between.flatMap((step) => results.get(step) ?? [])) {
      result.addedTokens = Math.round(result.bytes * rate);
      inContext.push({ result, before: sum });
    }
  };

  for (const step of conversation.stepsOf(stream)) {
    const kind = conversation.kindOf(step);
    const isInScope = excerpt?.has(step) ?? true;
    if (kind === 'epoch.boundary') endContext();
    if (kind !== 'llm.call') {
      between.push(step);
      if (!isInScope || !isToolCall(kind) || resultBytes[step] === 0) continue;
      const unknown = { addedTokens: null, rereads: null, rereadUsd: null, isLowerBound: false };
      results.set(step, { step, bytes: resultBytes[step], ...unknown });
    } else if (conversation.is(step, StepFlag.hasInput)) {
      if (previous >= 0 && contextTokens(conversation, step) < contextTokens(conversation, previous) / 2) endContext();
      if (isInScope) countReread(step);
      attributeGrowth(step);
      between = [];
      previous = step;
    } else if (isInScope && !conversation.is(step, StepFlag.synthetic)) countReread(step);
  }
  endContext();
  return [...results.values()];
}

/** The tool results of all streams, largest first. */
export const toolResults = derivedFor((conversation, scope: Scope = WHOLE): ToolResult[] =>
  conversation.streams
    .flatMap((_, stream) => resultsOfStream(conversation, scope, stream))
    .sort((a, b) => b.bytes - a.bytes),
);

/** The result that cost most to read again, if that explains much of the whole cost. */
export const costlyResult = derivedFor((conversation, scope: Scope = WHOLE): ToolResult | null => {
  const leastUsd = NOTABLE_SHARE * (costOf(tokenTotals(conversation, scope).total) ?? Infinity);
  const notable = toolResults(conversation, scope).filter(({ rereadUsd }) => rereadUsd && rereadUsd >= leastUsd);
  return notable.sort((a, b) => b.rereadUsd! - a.rereadUsd!).at(0) ?? null;
});
