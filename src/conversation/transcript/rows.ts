// Which rows the transcript has. The work between two messages is gathered into a fold, which the reader can open.
import type { Excerpt } from '../excerpt/excerpt.js';
import type { Conversation } from '../model/conversation.js';
import { derived } from '../model/derived.js';
import { readingOrder } from '../model/reading-order.js';

export const RowType = {
  /** One step of work. */
  step: 0,
  /** A step that is never folded away: input, reply, context reset, or what cut a talk short. */
  message: 1,
  /** The line that opens and closes a fold. Its subject is the fold's first step. */
  fold: 2,
  /** The heading of a talk. Its subject is the first step below it. */
  talk: 3,
  /** Says what started a stream. Its subject is that stream. */
  opening: 4,
  /** Leads to a stream, which is its subject. */
  stream: 5,
} as const;

/** A `RowType` and its subject, a step or a stream, as one small integer, so that 100,000 rows cost nothing to list. */
export type TranscriptRow = number;

export const rowOf = (type: number, subject: number): TranscriptRow => subject * 8 + type;
export const typeOf = (row: TranscriptRow): number => row & 7;
export const subjectOf = (row: TranscriptRow): number => row >> 3;
export const isAboutStream = (row: TranscriptRow): boolean => typeOf(row) >= RowType.opening;

/** The steps between two messages: `stepsOf(stream).slice(fromRank, endRank)`. */
export interface Fold {
  fromRank: number;
  endRank: number;
}

/** A stream with all its work folded. */
interface Outline {
  rows: TranscriptRow[];
  /** By their first step, in order. */
  folds: Map<number, Fold>;
}

const REPLY_KINDS = ['message.assistant', 'agent.output'];
const PROMINENT_KINDS = ['message.external', 'message.synthetic', 'control.interrupt', 'epoch.boundary'];

/** Makes a test for whether a step is of one of these kinds, without comparing strings for each step. */
function kindTest({ names, steps }: Conversation, kinds: string[]): (step: number) => boolean {
  const listed = names.map((name) => kinds.includes(name));
  return (step) => listed[steps.kind[step]];
}

function makeOutline(conversation: Conversation, stream: number): Outline {
  const { steps, talks, ended } = conversation;
  const ordered = conversation.stepsOf(stream);
  const [mayBeReply, isProminent] = [kindTest(conversation, REPLY_KINDS), kindTest(conversation, PROMINENT_KINDS)];
  const replyOfTalk = new Map<number, number>();
  for (const step of ordered) {
    const talk = steps.talk[step];
    if (mayBeReply(step) && (talk < 0 || talks[talk].end > 0 || ended)) replyOfTalk.set(talk, step);
  }

  const rows = conversation.streams[stream]?.role === 'main' ? [] : [rowOf(RowType.opening, stream)];
  const folds = new Map<number, Fold>();
  let fromRank = 0;
  const endWork = (endRank: number) => {
    const length = endRank - fromRank;
    // A fold would take as much room as the one step in it.
    if (length > 0) rows.push(rowOf(length > 1 ? RowType.fold : RowType.step, ordered[fromRank]));
    if (length > 1) folds.set(ordered[fromRank], { fromRank, endRank });
    fromRank = endRank;
  };
  let lastTalk = -1;
  for (let rank = 0; rank < ordered.length; rank++) {
    const step = ordered[rank];
    const talk = steps.talk[step];
    if (talk >= 0 && talk !== lastTalk) {
      endWork(rank);
      rows.push(rowOf(RowType.talk, step));
      lastTalk = talk;
    }
    if (isProminent(step) || (mayBeReply(step) && replyOfTalk.get(talk) === step)) {
      endWork(rank);
      rows.push(rowOf(RowType.message, step));
      fromRank++;
    }
  }
  endWork(ordered.length);
  return { rows, folds };
}

const outlines = derived(() => new Map<number, Outline>());

function outlineOf(conversation: Conversation, stream: number): Outline {
  const known = outlines(conversation);
  if (!known.has(stream)) known.set(stream, makeOutline(conversation, stream));
  return known.get(stream)!;
}

/** The first step of the fold that holds a step, or -1. */
export function foldAround(conversation: Conversation, step: number): number {
  const rank = conversation.rankOf(step);
  for (const [first, { fromRank, endRank }] of outlineOf(conversation, conversation.steps.stream[step]).folds) {
    if (rank < endRank) return rank >= fromRank ? first : -1;
  }
  return -1;
}

export function stepsInFold(conversation: Conversation, first: number, excerpt?: Excerpt): number[] {
  const stream = conversation.steps.stream[first];
  const fold = outlineOf(conversation, stream).folds.get(first);
  const steps = fold ? conversation.stepsOf(stream).slice(fold.fromRank, fold.endRank) : [];
  return excerpt ? steps.filter((step) => excerpt.has(step)) : steps;
}

/** The rows of a stream that an excerpt keeps. A fold is still named by its first step, even if that is left out. */
function rowsWithin(conversation: Conversation, stream: number, excerpt: Excerpt): TranscriptRow[] {
  const rows: TranscriptRow[] = [];
  let needsHeading = false;
  for (const row of outlineOf(conversation, stream).rows) {
    const [type, subject] = [typeOf(row), subjectOf(row)];
    if (type === RowType.talk) needsHeading = true;
    else if (type === RowType.opening) {
      if (conversation.openersOf(stream).some((step) => excerpt.has(step))) rows.push(row);
    } else {
      const steps = type === RowType.fold ? stepsInFold(conversation, subject) : [subject];
      const kept = steps.filter((step) => excerpt.has(step));
      if (kept.length === 0) continue;
      if (needsHeading) rows.push(rowOf(RowType.talk, kept[0]));
      needsHeading = false;
      rows.push(type === RowType.fold && kept.length === 1 ? rowOf(RowType.step, kept[0]) : row);
    }
  }
  return rows;
}

/** One stream as a chat. @param openFolds The first steps of the folds that are open. */
export function streamRows(
  conversation: Conversation,
  stream: number,
  openFolds: ReadonlySet<number>,
  excerpt?: Excerpt,
): readonly TranscriptRow[] {
  const folded = excerpt ? rowsWithin(conversation, stream, excerpt) : outlineOf(conversation, stream).rows;
  if (openFolds.size === 0) return folded;
  const rows: TranscriptRow[] = [];
  for (const row of folded) {
    rows.push(row);
    if (typeOf(row) !== RowType.fold || !openFolds.has(subjectOf(row))) continue;
    for (const step of stepsInFold(conversation, subjectOf(row), excerpt)) rows.push(rowOf(RowType.step, step));
  }
  return rows;
}

/** The steps that a filter keeps, from all streams, with nothing folded. */
export function filteredRows(conversation: Conversation, isKept: (step: number) => boolean): TranscriptRow[] {
  const { talk, stream } = conversation.steps;
  const isMessage = kindTest(conversation, [...REPLY_KINDS, ...PROMINENT_KINDS]);
  const rows: TranscriptRow[] = [];
  let previous = -1;
  for (const step of readingOrder(conversation)) {
    if (!isKept(step)) continue;
    if (previous < 0 || talk[step] !== talk[previous] || stream[step] !== stream[previous]) {
      rows.push(rowOf(RowType.talk, step));
    }
    rows.push(rowOf(isMessage(step) ? RowType.message : RowType.step, step));
    previous = step;
  }
  return rows;
}

/** Those of some streams that have a step in the excerpt, if there is one. */
export const streamsWithin = (streams: readonly number[], excerpt?: Excerpt): readonly number[] =>
  excerpt ? streams.filter((stream) => excerpt.stepsOf(stream).length > 0) : streams;

/** A row for each stream that a step started. With -1 it lists all but the main one, also those that no step started. */
export function directoryRows(conversation: Conversation, opener: number, excerpt?: Excerpt): TranscriptRow[] {
  const streams = opener < 0 ? [...conversation.streams.keys()].slice(1) : conversation.streamsOpenedBy(opener);
  return streamsWithin(streams, excerpt).map((stream) => rowOf(RowType.stream, stream));
}

/** The index of a step's own row, else that of the fold that hides it, else -1. */
export function indexOfStep(conversation: Conversation, rows: readonly TranscriptRow[], step: number): number {
  const own = Math.max(rows.indexOf(rowOf(RowType.step, step)), rows.indexOf(rowOf(RowType.message, step)));
  return own >= 0 ? own : rows.indexOf(rowOf(RowType.fold, foldAround(conversation, step)));
}
