import type { Prices } from '../../prices/prices.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import type { Conversation } from '../model/conversation.js';
import { derived } from '../model/derived.js';

/** What the figures cover, and what they are priced with. Keep the same object for as long as both stay. */
export interface Scope {
  excerpt?: Excerpt;
  prices?: Prices;
}

/** The whole conversation, without prices. */
export const WHOLE: Scope = {};

/** Like `derived`, for a value that also depends on one object, or on its absence. */
export function derivedFor<Key extends object, T>(compute: (conversation: Conversation, key?: Key) => T) {
  const valuesOf = derived(() => new WeakMap<object, T>());
  return (conversation: Conversation, key?: Key): T => {
    const values = valuesOf(conversation);
    if (!values.has(key ?? WHOLE)) values.set(key ?? WHOLE, compute(conversation, key));
    return values.get(key ?? WHOLE)!;
  };
}
