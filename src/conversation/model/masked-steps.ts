import { TimeSlice } from '../../async/scheduler.js';
import { countMasks } from '../../text/masking/mask.js';
import { quotedByTitle } from '../excerpt/names.js';
import type { Conversation } from './conversation.js';
import { readRecord } from './large-records.js';
import { readingOrder } from './reading-order.js';

/** A step in whose previews or changes secrets are masked, by the widgets or by the gateway. */
export interface MaskedStep {
  /** -1 stands for the conversation's title. */
  step: number;
  count: number;
}

const BATCH_STEPS = 32;

async function masksInChanges(conversation: Conversation, step: number, slice: TimeSlice): Promise<number> {
  const { changes } = conversation;
  let total = 0;
  for (const index of changes.candidatesFor(step)) {
    if (slice.over) await slice.next();
    const count = countMasks(await conversation.wholeJson(changes.rangeOf(index), slice));
    if (count > 0 && changes.belongsTo(await readRecord(conversation, changes, index, slice), conversation.idOf(step)))
      total += count;
  }
  return total;
}

/**
 * Looks through a conversation that has been read, a few milliseconds at a time. The steps come in reading order, and
 * then the title, unless it only repeats one of them.
 */
export async function findMaskedSteps(conversation: Conversation): Promise<MaskedStep[]> {
  const slice = new TimeSlice();
  const found: MaskedStep[] = [];
  await slice.next();
  for (const [rank, step] of readingOrder(conversation).entries()) {
    let count = countMasks(conversation.textOf(step)) + countMasks(conversation.resultOf(step));
    if (conversation.changes.candidatesFor(step).length > 0) count += await masksInChanges(conversation, step, slice);
    if (count > 0) found.push({ step, count });
    if (rank % BATCH_STEPS === 0 && slice.over) await slice.next();
  }
  const [inTitle, isQuoted] = [countMasks(conversation.summary?.title ?? ''), quotedByTitle(conversation)];
  if (inTitle > 0 && !found.some(({ step }) => isQuoted(step))) found.push({ step: -1, count: inTitle });
  return found;
}
