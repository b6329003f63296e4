// Reads a list's entries in time slices. One step can have 50,000 change records, or one record of 50,000 files.
import { TimeSlice } from '../../async/scheduler.js';
import { MAX_STRING_BYTES } from '../reader/byte-store.js';
import { parseInSlices } from '../reader/parse-in-slices.js';
import type { Conversation } from './conversation.js';
import type { RecordList } from './record-list.js';

function unreadBytes<T>(list: RecordList<T>, index: number): number {
  if (list.kept.has(index)) return 0;
  const [start, end] = list.rangeOf(index);
  return end - start;
}

/** An entry of any size. A large one is kept, so that `at` and `of` then give it at once. */
export async function readRecord<T>(
  conversation: Conversation,
  list: RecordList<T>,
  index: number,
  slice: TimeSlice,
): Promise<T> {
  if (slice.over) await slice.next();
  if (unreadBytes(list, index) > MAX_STRING_BYTES) {
    const json = await conversation.wholeJson(list.rangeOf(index), slice);
    list.kept.set(index, (await parseInSlices(json, list.shape, slice)) as T);
  }
  return list.at(index);
}

export async function* allRecords<T>(conversation: Conversation, list: RecordList<T>): AsyncGenerator<T> {
  const slice = new TimeSlice();
  for (let index = 0; index < list.length; index++) yield await readRecord(conversation, list, index, slice);
}

/** Whether `list.of(step)` is quick. */
export const areRecordsAtHand = <T>(list: RecordList<T>, step: number): boolean =>
  list.candidatesFor(step).reduce((bytes, index) => bytes + unreadBytes(list, index), 0) <= MAX_STRING_BYTES;

/** Reads a step's entries and keeps them, unless they are at hand already. */
export async function readRecordsOf<T>(conversation: Conversation, list: RecordList<T>, step: number): Promise<void> {
  if (areRecordsAtHand(list, step)) return;
  const slice = new TimeSlice();
  for (const index of list.candidatesFor(step))
    list.kept.set(index, await readRecord(conversation, list, index, slice));
}
