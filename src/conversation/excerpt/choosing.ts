// The `since` and `until` that a reader's choice gives.
import type { TimeRange } from '../../time/range.js';
import type { Conversation } from '../model/conversation.js';
import { excerptOf, type ExcerptBounds } from './excerpt.js';

type Ends = Record<'since' | 'until', string>;

/** Moves one end to a step. The other end is dropped if the step lies beyond it. */
export function withEndAt(conversation: Conversation, bounds: ExcerptBounds, end: keyof Ends, step: number): Ends {
  const ends = { since: bounds.since ?? '', until: bounds.until ?? '', [end]: conversation.idOf(step) };
  const holdsStep = excerptOf(conversation, { ...ends, zone: bounds.zone })?.has(step);
  return holdsStep ? ends : { since: '', until: '', [end]: ends[end] };
}

export function endsOfRange({ fromMs, toMs }: TimeRange): Ends {
  return { since: new Date(Math.ceil(fromMs)).toISOString(), until: new Date(Math.floor(toMs) + 1).toISOString() };
}
