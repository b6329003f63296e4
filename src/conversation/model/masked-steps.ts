import { TimeSlice } from '../../async/scheduler.js';
import type { Conversation } from './conversation.js';
import { readingOrder } from './reading-order.js';

/** A step in whose previews or changes secrets are masked, by the widgets or by the gateway. */
export interface MaskedStep {
  step: number;
  count: number;
}

const BATCH_STEPS = 32;

/** Looks through a conversation that has been read, a few milliseconds at a time. The steps come in reading order. */
export async function findMaskedSteps(conversation: Conversation): Promise<MaskedStep[]> {
  const slice = new TimeSlice();
  const found: MaskedStep[] = [];
  await slice.next();
  for (const [rank, step] of readingOrder(conversation).entries()) {
    const count = conversation.masksIn(step);
    if (count > 0) found.push({ step, count });
    if (rank % BATCH_STEPS === 0 && slice.over) await slice.next();
  }
  return found;
}
