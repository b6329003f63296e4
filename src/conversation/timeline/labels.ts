import type { Locale } from '../../text/locale.js';
import { plainLine } from '../content/plain-line.js';
import type { Conversation } from '../model/conversation.js';
import { kindName } from '../model/vocabulary.js';

const GIST_CHARACTERS = 200;
/** The field of a tool's input that says most about the call. The JSON may be cut off, so it is not parsed. */
const MAIN_FIELD = /"(?:command|file_path|pattern|query|url|description)":\s*"((?:[^"\\]|\\.)*)/;

/** A step's tool, or else its kind. */
export const titleOf = (locale: Locale, conversation: Conversation, step: number): string =>
  conversation.nameOf(step).slice(0, GIST_CHARACTERS) || kindName(locale, conversation.kindOf(step));

/** The start of what a step says, on one line. */
export function gistOf(conversation: Conversation, step: number): string {
  const text = conversation.textOf(step);
  const field = conversation.nameOf(step) && MAIN_FIELD.exec(text)?.[1];
  const plain = field ? field.replace(/\\[nrt]|\\(["\\/])/g, (_, escaped?: string) => escaped ?? ' ') : text;
  return plainLine(plain.slice(0, GIST_CHARACTERS));
}
