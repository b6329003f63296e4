import { isModelCall } from '../ledger/ledger.js';
import type { Conversation } from '../model/conversation.js';
import { StepFlag } from '../model/step-columns.js';
import type { CacheMiss } from './cache-misses.js';

/** What is known about the time between a miss and the call before it. These are facts, not causes. */
export interface MissFacts {
  /** Since the last model call, with usage or without. Null if either call has no time, or time ran backwards. */
  idleMs: number | null;
  contextReset: boolean;
  historyChanged: boolean;
  systemChanged: boolean;
  /** Both requests were captured, so they can be compared. */
  hasPrompts: boolean;
}

export function missFacts(conversation: Conversation, { step, previous }: CacheMiss): MissFacts {
  const { steps } = conversation;
  const ordered = conversation.stepsOf(steps.stream[step]);
  const since = ordered.slice(conversation.rankOf(previous) + 1, conversation.rankOf(step) + 1);
  const hasKind = (kind: string) => since.some((other) => conversation.kindOf(other) === kind);
  const hasFlag = (flag: number) => since.some((other) => conversation.is(other, flag));
  const lastCall = since.findLast((other) => other !== step && isModelCall(conversation, other)) ?? previous;
  const gapMs = steps.timeMs[step] - steps.timeMs[lastCall];
  const isTimed = !conversation.is(step, StepFlag.untimed) && !conversation.is(lastCall, StepFlag.untimed);
  return {
    idleMs: isTimed && gapMs >= 0 ? gapMs : null,
    contextReset: hasKind('epoch.boundary'),
    historyChanged: hasFlag(StepFlag.historyChanged) || hasKind('history.change'),
    systemChanged: hasFlag(StepFlag.systemChanged),
    hasPrompts: conversation.is(step, StepFlag.hasPrompt) && conversation.is(previous, StepFlag.hasPrompt),
  };
}
