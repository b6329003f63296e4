import type { Conversation } from './conversation.js';

/** Makes `compute` run once per revision of a conversation, however many widgets ask. Do not change what it returns. */
export function derived<T>(compute: (conversation: Conversation) => T): (conversation: Conversation) => T {
  const cache = new WeakMap<Conversation, { revision: number; value: T }>();
  return (conversation) => {
    const { revision } = conversation;
    let entry = cache.get(conversation);
    if (entry?.revision !== revision) cache.set(conversation, (entry = { revision, value: compute(conversation) }));
    return entry.value;
  };
}
