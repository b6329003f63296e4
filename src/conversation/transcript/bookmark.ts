import type { Conversation } from '../model/conversation.js';
import { indexOfStep, isAboutStream, rowOf, subjectOf, typeOf, type TranscriptRow } from './rows.js';

/** Finds a row again after a refresh. It holds a name, since indexes differ between two downloads. */
export interface Bookmark {
  type: number;
  /** A step's id, or a stream's name. */
  name: string;
  /** The index that it had. Until a refresh, this tells apart steps that have the same id. */
  subject: number;
}

export function bookmarkOf(conversation: Conversation, row: TranscriptRow): Bookmark {
  const subject = subjectOf(row);
  const name = isAboutStream(row) ? conversation.streams[subject].name : conversation.idOf(subject);
  return { type: typeOf(row), name, subject };
}

/** The index of the marked row, else that of the row that now stands for its step, else -1. */
export function findBookmark(conversation: Conversation, rows: readonly TranscriptRow[], mark: Bookmark): number {
  const { type, name, subject } = mark;
  if (isAboutStream(type)) return rows.indexOf(rowOf(type, conversation.streamNamed(name)));
  const step =
    subject < conversation.stepCount && conversation.idOf(subject) === name ? subject : conversation.indexOf(name);
  if (step < 0) return -1;
  const index = rows.indexOf(rowOf(type, step));
  return index >= 0 ? index : indexOfStep(conversation, rows, step);
}
