// Which messages of a history are the previous call's, and which are new.
import { asNumber, isObject } from '../content/json-value.js';
import type { ConversationNode } from '../model/document-types.js';
import type { Entry } from './history-digests.js';
import type { Message } from './messages.js';
import type { PromptRequest } from './shapes.js';

export type Mark = 'kept' | 'changed' | 'added' | 'dropped';

export interface MarkedMessage {
  message: Message;
  /** From 0, in the whole history. For a dropped message, that is the previous call's. */
  place: number;
  mark?: Mark;
}

export interface Pairing {
  /** One for each entry of the later history. */
  marks: Mark[];
  /** Places in the earlier history. */
  dropped: number[];
}

export const keyOf = ({ digest, id = '' }: Entry) => `${digest} ${id}`;

/** For an older sender, which gives no digests, a message stands for itself. Key order does not count. */
export const entryOf = ({ essence }: Message): Entry => ({
  digest: JSON.stringify(essence, (_key, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  ),
});

function tally(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Pairs equal entries wherever they are. Undefined if that could be done in more than one way. */
export function pairEntries(before: Entry[], after: Entry[]): Pairing | undefined {
  if (before.every((entry, place) => place < after.length && keyOf(entry) === keyOf(after[place]))) {
    return { marks: after.map((_, place) => (place < before.length ? 'kept' : 'added')), dropped: [] };
  }
  const [idsBefore, idsAfter] = [before, after].map((entries) => tally(entries.flatMap(({ id }) => id ?? [])));
  const [keysBefore, keysAfter] = [before, after].map((entries) => tally(entries.map(keyOf)));
  const hasIdTwice = [...idsBefore.values(), ...idsAfter.values()].some((count) => count > 1);
  if (hasIdTwice || [...keysAfter].some(([key, count]) => (keysBefore.get(key) ?? count) !== count)) return undefined;
  const hasId = (ids: Map<string, number>, { id }: Entry) => id !== undefined && ids.has(id);
  return {
    marks: after.map((entry) =>
      keysBefore.has(keyOf(entry)) ? 'kept' : hasId(idsBefore, entry) ? 'changed' : 'added',
    ),
    dropped: before.flatMap((entry, place) => (keysAfter.has(keyOf(entry)) || hasId(idsAfter, entry) ? [] : [place])),
  };
}

/**
 * The messages of a request's own body, at their places in the whole history. They have marks if the sender found the
 * earlier history kept, which takes no earlier file: whatever lies within that history's length is kept.
 * @param earlier The call that the sender compared this one with.
 */
export function markBody(request: PromptRequest, call: ConversationNode, earlier?: ConversationNode): MarkedMessage[] {
  const [length, earlierLength] = [call, earlier].map((node) => asNumber(node?.attrs?.history_messages));
  const held = (length ?? -1) - request.messages.length;
  const fits = request.continuesThread ? held >= 0 : held === 0;
  const isKept = fits && call.attrs?.history === 'kept' && earlierLength !== undefined && earlierLength <= length!;
  return request.messages.map((message, index) => {
    const place = (fits ? held : 0) + index;
    return { message, place, mark: isKept ? (place < earlierLength ? 'kept' : 'added') : undefined };
  });
}
