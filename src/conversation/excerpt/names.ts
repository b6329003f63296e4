// Titles and labels are made from steps, so an excerpt keeps them only with those steps.
import { plainLine } from '../content/plain-line.js';
import type { Conversation } from '../model/conversation.js';
import { Lane } from '../model/vocabulary.js';
import type { Excerpt } from './excerpt.js';

/** A title may be cut short and given an ellipsis, so only its start is compared. */
const COMPARED_LENGTH = 30;

/** Makes a test for whether the conversation's title quotes a step. */
export function quotedByTitle(conversation: Conversation): (step: number) => boolean {
  const start = plainLine(conversation.summary?.title ?? '')
    .replace(/[.…]+$/, '')
    .slice(0, COMPARED_LENGTH);
  return (step) => conversation.steps.lane[step] === Lane.input && plainLine(conversation.textOf(step)).includes(start);
}

/** The conversation's title, or '' if it quotes an input that the excerpt leaves out. */
export function titleOf(conversation: Conversation, excerpt?: Excerpt): string {
  const isQuoted = quotedByTitle(conversation);
  for (let step = 0; excerpt && step < conversation.stepCount; step++)
    if (!excerpt.has(step) && isQuoted(step)) return '';
  return conversation.summary?.title ?? '';
}

/** A stream's label, or '' if the excerpt leaves out its source: the call that started the stream, or its answer. */
export function labelOf(conversation: Conversation, stream: number, excerpt?: Excerpt): string {
  const { label, named_by } = conversation.streams[stream];
  const sources = named_by === 'journal' ? conversation.stepsOf(stream).slice(-1) : conversation.openersOf(stream);
  return !excerpt || (sources.length > 0 && sources.every((step) => excerpt.has(step))) ? label : '';
}
