import { derived } from './derived.js';

/**
 * The steps of all streams as one would read them: talk by talk, earliest first, so that a subagent's work follows the
 * talk that started it. A loose step goes with the talk before it in its stream. The list is shared: do not change it.
 */
export const readingOrder = derived((conversation): readonly number[] => {
  const { steps, streams, talks } = conversation;
  // The last group is for streams without any talk.
  const groups = Array.from({ length: talks.length + 1 }, (): number[] => []);
  streams.forEach((_, stream) => {
    const ordered = conversation.stepsOf(stream);
    const firstInTalk = ordered.find((step) => steps.talk[step] >= 0);
    let talk = firstInTalk === undefined ? talks.length : steps.talk[firstInTalk];
    for (const step of ordered) {
      // Never back to an earlier talk, so that a stream's own order holds.
      talk = Math.max(talk, steps.talk[step]);
      groups[talk].push(step);
    }
  });
  const order: number[] = [];
  for (const group of groups) for (const step of group) order.push(step);
  return order;
});
