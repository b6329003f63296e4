// A step in one line, the same in every view.
import type { Locale } from '../../text/locale.js';
import type { Conversation } from '../model/conversation.js';
import { derived } from '../model/derived.js';
import { isToolCall, kindName } from '../model/vocabulary.js';
import { readClippedJson } from './clipped-json.js';
import { unescapeJson } from './json-escapes.js';
import { isObject } from './json-value.js';
import { oneLine } from './plain-line.js';

/** The fields that say most about a call, best first. What a call does outranks how the model describes it. */
const MAIN_FIELDS = ['command', 'file_path', 'pattern', 'query', 'url', 'description', 'path', 'prompt'];

/** A tool's input in one line: its best field, else its first text, else its JSON. */
export function inputLine(text: string): string {
  const input = readClippedJson(text)?.value;
  if (input === undefined) return oneLine(text);
  const values = isObject(input) ? [...MAIN_FIELDS.map((field) => input[field]), ...Object.values(input)] : [];
  const best = values.find((value): value is string => typeof value === 'string' && value.trim() !== '');
  return oneLine(best ?? (Object.keys(input as object).length > 0 ? unescapeJson(text) : ''));
}

/** The timeline asks again for every frame, and an input takes a while to parse. */
const summaries = derived(() => new Map<number, string>());

/** What a step does or says: a call's command or path, or the start of any other step's text. */
export function stepSummary(conversation: Conversation, step: number): string {
  const known = summaries(conversation);
  let summary = known.get(step);
  if (summary === undefined) {
    const text = conversation.textOf(step);
    summary = isToolCall(conversation.kindOf(step)) ? inputLine(text) : oneLine(text);
    known.set(step, summary);
  }
  return summary;
}

/** A step's tool, or else its kind. */
export const stepName = (locale: Locale, conversation: Conversation, step: number): string =>
  oneLine(conversation.nameOf(step) || kindName(locale, conversation.kindOf(step)));
