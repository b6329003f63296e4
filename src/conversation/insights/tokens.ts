import { isModelCall, mayLackCalls, modelOf } from '../ledger/ledger.js';
import type { Conversation } from '../model/conversation.js';
import type { Usage } from '../model/document-types.js';
import { StepFlag } from '../model/step-columns.js';
import { callCost } from './costs.js';
import { derivedFor, WHOLE, type Scope } from './scope.js';

/** The summed usage of some model calls. With `reportedCalls` 0 the sums are unknown, not zero. */
export interface Tally extends Usage {
  reportedCalls: number;
  unreportedCalls: number;
  /** Of the reported calls, those that never finished, so that only their input is known. */
  unfinishedCalls: number;
  /** Of the reported calls, those that are in `costUsd`. */
  pricedCalls: number;
  costUsd: number;
  /** The lowest step among the calls, or Infinity. */
  firstCall: number;
}

export const emptyTally = (): Tally => ({
  in: 0,
  out: 0,
  cache_read: 0,
  cache_write: 0,
  reportedCalls: 0,
  unreportedCalls: 0,
  unfinishedCalls: 0,
  pricedCalls: 0,
  costUsd: 0,
  firstCall: Infinity,
});

export function addTally(sum: Tally, part: Tally): Tally {
  sum.in += part.in;
  sum.out += part.out;
  sum.cache_read += part.cache_read;
  sum.cache_write += part.cache_write;
  sum.reportedCalls += part.reportedCalls;
  sum.unreportedCalls += part.unreportedCalls;
  sum.unfinishedCalls += part.unfinishedCalls;
  sum.pricedCalls += part.pricedCalls;
  sum.costUsd += part.costUsd;
  sum.firstCall = Math.min(sum.firstCall, part.firstCall);
  return sum;
}

function addCall(sum: Tally, conversation: Conversation, step: number, costUsd: number | null): Tally {
  const { tokensIn, tokensOut, cacheRead, cacheWrite } = conversation.steps;
  sum.in += tokensIn[step];
  sum.out += tokensOut[step];
  sum.cache_read += cacheRead[step];
  sum.cache_write += cacheWrite[step];
  if (conversation.is(step, StepFlag.hasInput)) sum.reportedCalls++;
  else sum.unreportedCalls++;
  if (conversation.is(step, StepFlag.inputOnly)) sum.unfinishedCalls++;
  if (costUsd !== null) sum.pricedCalls++;
  sum.costUsd += costUsd ?? 0;
  sum.firstCall = Math.min(sum.firstCall, step);
  return sum;
}

const costOfCall = (conversation: Conversation, step: number, { prices }: Scope) =>
  conversation.is(step, StepFlag.hasInput) ? callCost(conversation, prices, step) : null;

export const tallyOfCall = (conversation: Conversation, step: number, scope: Scope): Tally =>
  addCall(emptyTally(), conversation, step, costOfCall(conversation, step, scope));

/** Null if no call has a price. */
export const costOf = ({ pricedCalls, costUsd }: Tally): number | null => (pricedCalls > 0 ? costUsd : null);

/** Whether more tokens may have been read than a sum of calls says. */
export const mayLackInput = (conversation: Conversation, tally: Tally): boolean =>
  tally.unreportedCalls > 0 || mayLackCalls(conversation);

/** Whether more tokens may have been used than a sum of calls says. */
export const isLowerBound = (conversation: Conversation, tally: Tally): boolean =>
  tally.unfinishedCalls > 0 || mayLackInput(conversation, tally);

export const costIsLowerBound = (conversation: Conversation, tally: Tally): boolean =>
  tally.pricedCalls < tally.reportedCalls || isLowerBound(conversation, tally);

/** Uncached input, cache writes and output: everything but the cache reads, which would drown the rest. */
export const freshTokens = (usage: Usage): number => usage.in + usage.cache_write + usage.out;

/** The percentage of all tokens read that came from cache. Null if none were read. */
export function cacheShare(usage: Usage): number | null {
  const read = usage.in + usage.cache_read + usage.cache_write;
  return read > 0 ? (100 * usage.cache_read) / read : null;
}

export interface TokenTotals {
  total: Tally;
  /** Each talk's own calls, by its index. */
  byTalk: Tally[];
  /** The calls that no talk holds. */
  outsideTalks: Tally;
  /** Each stream's own calls, by its index. */
  byStream: Tally[];
  /** Each stream's calls with those of the streams it started, and so on down. These overlap: do not add them up. */
  byStreamTree: Tally[];
  pricedModels: Set<string>;
  /** The models of reported calls without a price. An unknown model is ''. */
  unpricedModels: Set<string>;
  /** The stream that started each stream, or -1 where none did or the candidates disagree. It has no cycles. */
  parentStream: number[];
  /** The streams that have a parent, each after that parent. */
  startedStreams: number[];
}

function parentOf(conversation: Conversation, stream: number): number {
  const { role, parent, opened_by } = conversation.streams[stream];
  const names = new Set(opened_by.map((opener) => opener.stream || parent));
  return role === 'main' || names.size > 1 ? -1 : conversation.streamNamed([...names, parent][0]);
}

function streamTree(conversation: Conversation): Pick<TokenTotals, 'parentStream' | 'startedStreams'> {
  const parentStream = conversation.streams.map((_, stream) => parentOf(conversation, stream));
  const startedStreams: number[] = [];
  const reachedFrom: number[] = [];
  parentStream.forEach((_, first) => {
    const path = [];
    let stream = first;
    for (; stream >= 0 && reachedFrom[stream] === undefined; stream = parentStream[stream]) {
      reachedFrom[stream] = first;
      path.push(stream);
    }
    // The walk came back to a stream that it had passed, so the parents form a cycle. Drop the link that closed it.
    if (stream >= 0 && reachedFrom[stream] === first) parentStream[path[path.length - 1]] = -1;
    for (const walked of path.reverse()) if (parentStream[walked] >= 0) startedStreams.push(walked);
  });
  return { parentStream, startedStreams };
}

/** The tokens and costs of the steps read so far. */
export const tokenTotals = derivedFor((conversation, scope: Scope = WHOLE): TokenTotals => {
  const { steps, stepCount } = conversation;
  const byTalk = conversation.talks.map(emptyTally);
  const byStream = conversation.streams.map(emptyTally);
  const outsideTalks = emptyTally();
  const [pricedModels, unpricedModels] = [new Set<string>(), new Set<string>()];
  for (let step = 0; step < stepCount; step++) {
    if (!isModelCall(conversation, step) || scope.excerpt?.has(step) === false) continue;
    const costUsd = costOfCall(conversation, step, scope);
    addCall(steps.talk[step] < 0 ? outsideTalks : byTalk[steps.talk[step]], conversation, step, costUsd);
    addCall(byStream[steps.stream[step]], conversation, step, costUsd);
    if (conversation.is(step, StepFlag.hasInput))
      (costUsd !== null ? pricedModels : unpricedModels).add(modelOf(conversation, step));
  }
  const tree = streamTree(conversation);
  const byStreamTree = byStream.map((own) => ({ ...own }));
  for (const stream of [...tree.startedStreams].reverse()) {
    addTally(byStreamTree[tree.parentStream[stream]], byStreamTree[stream]);
  }
  const total = byStream.reduce(addTally, emptyTally());
  return { total, byTalk, outsideTalks, byStream, byStreamTree, pricedModels, unpricedModels, ...tree };
});
