import type { Conversation } from '../model/conversation.js';
import { derived } from '../model/derived.js';
import type { Usage } from '../model/document-types.js';
import { StepFlag } from '../model/step-columns.js';

/** The summed usage of some model calls. With `reportedCalls` 0 the sums are unknown, not zero. */
export interface Tally extends Usage {
  reportedCalls: number;
  unreportedCalls: number;
}

export const emptyTally = (): Tally => ({
  in: 0,
  out: 0,
  cache_read: 0,
  cache_write: 0,
  reportedCalls: 0,
  unreportedCalls: 0,
});

export function addTally(sum: Tally, part: Tally): Tally {
  sum.in += part.in;
  sum.out += part.out;
  sum.cache_read += part.cache_read;
  sum.cache_write += part.cache_write;
  sum.reportedCalls += part.reportedCalls;
  sum.unreportedCalls += part.unreportedCalls;
  return sum;
}

/** A call that a model was really sent, whether or not it reported usage. */
export const isModelCall = (conversation: Conversation, step: number): boolean =>
  conversation.kindOf(step) === 'llm.call' && !conversation.is(step, StepFlag.synthetic);

/** Rounds or files were lost, so there may be calls that the document does not even list. */
export const mayLackCalls = ({ state }: Conversation): boolean => state === 'incomplete' || state === 'mismatch';

/** Whether more tokens may have been used than a sum of calls says. */
export const isLowerBound = (conversation: Conversation, tally: Tally): boolean =>
  tally.unreportedCalls > 0 || mayLackCalls(conversation);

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

/** The tokens of the steps read so far. */
export const tokenTotals = derived((conversation): TokenTotals => {
  const { steps, stepCount } = conversation;
  const byTalk = conversation.talks.map(emptyTally);
  const byStream = conversation.streams.map(emptyTally);
  const outsideTalks = emptyTally();
  const call = emptyTally();
  for (let step = 0; step < stepCount; step++) {
    if (!isModelCall(conversation, step)) continue;
    call.in = steps.tokensIn[step];
    call.out = steps.tokensOut[step];
    call.cache_read = steps.cacheRead[step];
    call.cache_write = steps.cacheWrite[step];
    call.reportedCalls = steps.flags[step] & StepFlag.hasUsage ? 1 : 0;
    call.unreportedCalls = 1 - call.reportedCalls;
    addTally(steps.talk[step] < 0 ? outsideTalks : byTalk[steps.talk[step]], call);
    addTally(byStream[steps.stream[step]], call);
  }
  const tree = streamTree(conversation);
  const byStreamTree = byStream.map((own) => ({ ...own }));
  for (const stream of [...tree.startedStreams].reverse()) {
    addTally(byStreamTree[tree.parentStream[stream]], byStreamTree[stream]);
  }
  return { total: byStream.reduce(addTally, emptyTally()), byTalk, outsideTalks, byStream, byStreamTree, ...tree };
});
