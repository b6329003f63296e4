import type { Conversation } from '../model/conversation.js';
import { StepFlag } from '../model/step-columns.js';
import { WHOLE, type Scope } from './scope.js';
import { addTally, emptyTally, freshTokens, type Tally, tallyOfCall, tokenTotals } from './tokens.js';

export const GROUPINGS = ['talks', 'subagents', 'calls'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const MEASURES = ['cost', 'fresh', 'in', 'cache_write', 'out', 'cache_read', 'all'] as const;
export type Measure = (typeof MEASURES)[number];

export function measured(usage: Tally, measure: Measure): number {
  if (measure === 'cost') return usage.costUsd;
  if (measure === 'fresh') return freshTokens(usage);
  return measure === 'all' ? freshTokens(usage) + usage.cache_read : usage[measure];
}

/** One share of the tokens. Within a grouping every model call is in exactly one share. */
export interface TokenShare {
  /** `outside` holds the calls that are in no talk. */
  of: 'talk' | 'stream' | 'call' | 'outside';
  /** The index of the talk, stream or call. */
  index: number;
  /** The step that stands for it. */
  step: number;
  tally: Tally;
}

const firstStepOfTalk = ({ talks, steps }: Conversation, talk: number) => {
  let step = talks[talk].firstStep;
  while (steps.parent[step] >= 0) step = steps.parent[step];
  return step;
};

const hasCalls = ({ tally }: TokenShare) => tally.reportedCalls + tally.unreportedCalls > 0;

/** A talk's share includes the subagents started in it. If it is unclear where one started, its own talks count apart. */
function sharesByTalk(conversation: Conversation, scope: Scope): TokenShare[] {
  const { steps, talks } = conversation;
  const { byTalk, outsideTalks, parentStream, startedStreams } = tokenTotals(conversation, scope);
  const owningTalk = conversation.streams.map(() => -1);
  for (const stream of startedStreams) {
    const openedIn = new Set(conversation.openersOf(stream).map((opener) => steps.talk[opener]));
    const inherited = owningTalk[parentStream[stream]];
    if (inherited >= 0) owningTalk[stream] = inherited;
    else if (openedIn.size === 1) [owningTalk[stream]] = openedIn;
  }

  const shares = talks.map((_, index): TokenShare => {
    return { of: 'talk', index, step: firstStepOfTalk(conversation, index), tally: emptyTally() };
  });
  const outside: TokenShare = { of: 'outside', index: 0, step: outsideTalks.firstCall, tally: outsideTalks };
  talks.forEach(({ stream }, talk) =>
    addTally(shares[owningTalk[stream] < 0 ? talk : owningTalk[stream]].tally, byTalk[talk]),
  );
  return [...shares, outside].filter(hasCalls);
}

/** The main stream, and each subagent that it started with all that ran below that one. */
function sharesBySubagent(conversation: Conversation, scope: Scope): TokenShare[] {
  const { streams } = conversation;
  const { byStream, parentStream, startedStreams } = tokenTotals(conversation, scope);
  const owner = streams.map((_, stream) => stream);
  for (const stream of startedStreams) {
    const above = owner[parentStream[stream]];
    // A bare model call made inside a tool is no agent of its own.
    if (streams[above].role !== 'main' || streams[stream].role === 'auxiliary') owner[stream] = above;
  }
  const shares = streams.map((_, index): TokenShare => {
    return { of: 'stream', index, step: conversation.stepsOf(index)[0] ?? -1, tally: emptyTally() };
  });
  owner.forEach((index, stream) => {
    addTally(shares[index].tally, byStream[stream]);
    if (shares[index].step < 0) shares[index].step = conversation.stepsOf(stream)[0] ?? -1;
  });
  return shares.filter(hasCalls);
}

function sharesByCall(conversation: Conversation, scope: Scope): TokenShare[] {
  const shares: TokenShare[] = [];
  for (let step = 0; step < conversation.stepCount; step++) {
    if (!conversation.is(step, StepFlag.hasInput) || scope.excerpt?.has(step) === false) continue;
    shares.push({ of: 'call', index: step, step, tally: tallyOfCall(conversation, step, scope) });
  }
  return shares;
}

const SHARES = { talks: sharesByTalk, subagents: sharesBySubagent, calls: sharesByCall };

/** Where the tokens or the money went, most first. The shares add up to the total. */
export function rankParts(
  conversation: Conversation,
  grouping: Grouping,
  measure: Measure,
  scope = WHOLE,
): TokenShare[] {
  const shares = SHARES[grouping](conversation, scope);
  // A talk or a subagent may have begun before the excerpt.
  for (const share of shares) if (scope.excerpt?.has(share.step) === false) share.step = share.tally.firstCall;
  const amounts = shares.map(({ tally }) => measured(tally, measure));
  return [...shares.keys()].sort((a, b) => amounts[b] - amounts[a]).map((place) => shares[place]);
}
