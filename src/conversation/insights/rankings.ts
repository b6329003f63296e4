import type { Conversation } from '../model/conversation.js';
import type { Usage } from '../model/document-types.js';
import { StepFlag } from '../model/step-columns.js';
import { addTally, emptyTally, freshTokens, isModelCall, type Tally, tokenTotals } from './tokens.js';

export const GROUPINGS = ['talks', 'subagents', 'calls'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const MEASURES = ['fresh', 'in', 'cache_write', 'out', 'cache_read', 'all'] as const;
export type Measure = (typeof MEASURES)[number];

export function measured(usage: Usage, measure: Measure): number {
  if (measure === 'fresh') return freshTokens(usage);
  return measure === 'all' ? freshTokens(usage) + usage.cache_read : usage[measure];
}

/** One share of the tokens. Within a grouping every model call is in exactly one part. */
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

/** Each talk with the streams started in it. A stream whose start is unknown or disputed keeps its own talks. */
function talkParts(conversation: Conversation): TokenShare[] {
  const { steps, talks, stepCount } = conversation;
  const { byTalk, outsideTalks, parentStream, startedStreams } = tokenTotals(conversation);
  const hostTalk = conversation.streams.map(() => -1);
  for (const stream of startedStreams) {
    const openedIn = new Set(conversation.openersOf(stream).map((opener) => steps.talk[opener]));
    const inherited = hostTalk[parentStream[stream]];
    if (inherited >= 0) hostTalk[stream] = inherited;
    else if (openedIn.size === 1) [hostTalk[stream]] = openedIn;
  }

  const parts = talks.map((_, index): TokenShare => {
    return { of: 'talk', index, step: firstStepOfTalk(conversation, index), tally: emptyTally() };
  });
  const outside: TokenShare = { of: 'outside', index: 0, step: -1, tally: outsideTalks };
  talks.forEach(({ stream }, talk) =>
    addTally(parts[hostTalk[stream] < 0 ? talk : hostTalk[stream]].tally, byTalk[talk]),
  );
  // Loose steps are numbered last.
  for (let step = stepCount - 1; steps.talk[step] < 0; step--) {
    if (isModelCall(conversation, step)) outside.step = step;
  }
  return [...parts, outside].filter(hasCalls);
}

/** The main stream, and each subagent that it started with all that ran below that one. */
function subagentParts(conversation: Conversation): TokenShare[] {
  const { streams } = conversation;
  const { byStream, parentStream, startedStreams } = tokenTotals(conversation);
  const owner = streams.map((_, stream) => stream);
  for (const stream of startedStreams) {
    const above = owner[parentStream[stream]];
    // A bare model call made inside a tool is no agent of its own.
    if (streams[above].role !== 'main' || streams[stream].role === 'auxiliary') owner[stream] = above;
  }
  const parts = streams.map((_, index): TokenShare => {
    return { of: 'stream', index, step: conversation.stepsOf(index)[0] ?? -1, tally: emptyTally() };
  });
  owner.forEach((index, stream) => {
    addTally(parts[index].tally, byStream[stream]);
    if (parts[index].step < 0) parts[index].step = conversation.stepsOf(stream)[0] ?? -1;
  });
  return parts.filter(hasCalls);
}

function callParts({ steps, stepCount }: Conversation): TokenShare[] {
  const { flags, tokensIn, tokensOut, cacheRead, cacheWrite } = steps;
  const parts: TokenShare[] = [];
  for (let step = 0; step < stepCount; step++) {
    if (!(flags[step] & StepFlag.hasUsage)) continue;
    const tally = {
      in: tokensIn[step],
      out: tokensOut[step],
      cache_read: cacheRead[step],
      cache_write: cacheWrite[step],
      reportedCalls: 1,
      unreportedCalls: 0,
    };
    parts.push({ of: 'call', index: step, step, tally });
  }
  return parts;
}

/** Where the tokens went, most first. The parts add up to the conversation's total. */
export function rankParts(conversation: Conversation, grouping: Grouping, measure: Measure): TokenShare[] {
  const parts = { talks: talkParts, subagents: subagentParts, calls: callParts }[grouping](conversation);
  const tokens = parts.map(({ tally }) => measured(tally, measure));
  return [...parts.keys()].sort((a, b) => tokens[b] - tokens[a]).map((place) => parts[place]);
}
