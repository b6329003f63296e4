import type { Excerpt } from '../excerpt/excerpt.js';
import type { Conversation } from '../model/conversation.js';
import { StepFlag } from '../model/step-columns.js';
import { contextTokens } from './cache-misses.js';

/** A call whose context is larger than that of the call before it. */
export interface Jump {
  call: number;
  addedTokens: number;
  /** The largest step between the two calls, by its text and result, or the call itself if there is none. */
  step: number;
  /** That step's size. */
  bytes: number;
}

export interface ContextHistory {
  /** The stream's calls whose input is known, in reading order. */
  calls: number[];
  /** The context of each of them. */
  tokens: number[];
  /** The places in `calls` of the first call after each context reset. */
  resets: number[];
  /** Largest first. */
  jumps: Jump[];
}

/** How one stream's context grew. */
export function contextHistory(conversation: Conversation, stream: number, excerpt?: Excerpt): ContextHistory {
  const { textBytes, resultBytes } = conversation.steps;
  const history: ContextHistory = { calls: [], tokens: [], resets: [], jumps: [] };
  const { calls, tokens, resets, jumps } = history;
  let largest = -1;
  let bytes = 0;
  let wasReset = false;
  for (const step of (excerpt ?? conversation).stepsOf(stream)) {
    if (conversation.is(step, StepFlag.hasInput)) {
      const context = contextTokens(conversation, step);
      const addedTokens = context - (tokens.at(-1) ?? context);
      if (addedTokens > 0) jumps.push({ call: step, addedTokens, step: largest < 0 ? step : largest, bytes });
      if (wasReset) resets.push(calls.length);
      calls.push(step);
      tokens.push(context);
      largest = -1;
      bytes = 0;
      wasReset = false;
    } else if (!conversation.is(step, StepFlag.synthetic)) {
      wasReset ||= conversation.kindOf(step) === 'epoch.boundary';
      if (textBytes[step] + resultBytes[step] > bytes) {
        largest = step;
        bytes = textBytes[step] + resultBytes[step];
      }
    }
  }
  jumps.sort((a, b) => b.addedTokens - a.addedTokens);
  return history;
}
