import type { Conversation } from '../model/conversation.js';
import { derived } from '../model/derived.js';
import { StepFlag } from '../model/step-columns.js';

/** Providers do not cache less than this. */
const MIN_CACHED_TOKENS = 1024;

/** A model call that read from cache less than half of what the call before it had cached. */
export interface CacheMiss {
  step: number;
  /** `restart` where the context also shrank by more than half, so that its tokens are new; otherwise `rewrite`. */
  kind: 'rewrite' | 'restart';
  /** The previous call with known input in its stream. */
  previous: number;
}

/** All that a model call read: uncached input, cache reads and cache writes. */
export function contextTokens({ steps }: Conversation, step: number): number {
  return steps.tokensIn[step] + steps.cacheRead[step] + steps.cacheWrite[step];
}

/** The misses among the steps read so far, stream by stream and in reading order. */
export const cacheMisses = derived((conversation): readonly CacheMiss[] => {
  const { flags, cacheRead, cacheWrite } = conversation.steps;
  const misses: CacheMiss[] = [];
  conversation.streams.forEach((_, stream) => {
    let previous = -1;
    for (const step of conversation.stepsOf(stream)) {
      if (!(flags[step] & StepFlag.hasInput)) continue;
      const cached = previous < 0 ? 0 : cacheRead[previous] + cacheWrite[previous];
      if (cached >= MIN_CACHED_TOKENS && cacheRead[step] < cached / 2) {
        const shrank = contextTokens(conversation, step) < contextTokens(conversation, previous) / 2;
        misses.push({ step, kind: shrank ? 'restart' : 'rewrite', previous });
      }
      previous = step;
    }
  });
  return misses;
});
