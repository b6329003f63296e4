import type { Conversation } from '../model/conversation.js';
import type { ConversationNode } from '../model/document-types.js';
import { StepFlag } from '../model/step-columns.js';

const MAX_CANDIDATES = 6;

/** The calls that a call's request could be compared with, nearest first: the sender's own choice, if it made one. */
export function earlierCalls(conversation: Conversation, step: number, call: ConversationNode): ConversationNode[] {
  const { history, history_from } = call.attrs ?? {};
  if (history === 'first') return [];
  const hasPrompt = (other: number) => other >= 0 && conversation.is(other, StepFlag.hasPrompt);
  const chosen = typeof history_from === 'string' ? conversation.indexOf(history_from) : -1;
  if (hasPrompt(chosen)) return [conversation.node(chosen)];
  const ordered = conversation.stepsOf(conversation.steps.stream[step]);
  const calls: ConversationNode[] = [];
  for (let rank = conversation.rankOf(step) - 1; rank >= 0 && calls.length < MAX_CANDIDATES; rank--) {
    if (hasPrompt(ordered[rank])) calls.push(conversation.node(ordered[rank]));
  }
  return calls;
}
