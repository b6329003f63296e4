// A step in one line, the same in every view.
import { ENGLISH, type Locale } from '../../text/locale.js';
import type { Conversation } from '../model/conversation.js';
import { derived } from '../model/derived.js';
import { isToolCall, kindName } from '../model/vocabulary.js';
import { readClippedJson } from './clipped-json.js';
import { unescapeJson } from './json-escapes.js';
import { isObject } from './json-value.js';
import { oneLine } from './plain-line.js';
import { toolLabel, toolRow } from './tools.js';
import { inWords, unwrapText } from './wrappers.js';

/** The fields that say most about a call, best first. What a call does outranks how the model describes it. */
const MAIN_FIELDS = ['command', 'file_path', 'pattern', 'query', 'url', 'description', 'path', 'prompt'];

const hasWords = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';

/** A tool's input in one line: what its row in the table of tools says, else its best field, its first text or all of it. */
export function inputLine(text: string, toolName?: string, locale = ENGLISH): string {
  const { value: input, cut = false } = readClippedJson(text) ?? {};
  if (input === undefined) return oneLine(text);
  if (!isObject(input)) return (input as unknown[]).length > 0 ? oneLine(unescapeJson(text)) : '';
  const own = toolRow(toolName).line?.(input, locale, cut).filter(hasWords).join(' · ');
  const best = [own, ...MAIN_FIELDS.map((field) => input[field]), ...Object.values(input)].find(hasWords);
  const members = Object.entries(input);
  const isFlat = members.every(([, value]) => typeof value !== 'object');
  return oneLine(best ?? (isFlat ? members.map((member) => member.join(': ')).join(', ') : unescapeJson(text)));
}

/** The timeline asks again for every frame, and an input takes a while to parse. */
const summaries = derived(() => new Map<number, [Locale, string]>());

/** What a step does or says: a call's command or path, or the start of any other step's words. */
export function stepSummary(conversation: Conversation, step: number, locale = ENGLISH): string {
  const known = summaries(conversation).get(step);
  if (known?.[0] === locale) return known[1];
  const [kind, text] = [conversation.kindOf(step), conversation.textOf(step)];
  const summary = isToolCall(kind)
    ? inputLine(text, conversation.nameOf(step), locale)
    : oneLine(inWords(locale, unwrapText(kind, text)));
  summaries(conversation).set(step, [locale, summary]);
  return summary;
}

/** A step's tool as it is shown, or ''. */
export function stepTool(conversation: Conversation, step: number): string {
  const name = conversation.nameOf(step);
  const label = toolLabel(name);
  return label === name ? name : toolLabel(name, conversation.executions.of(step).at(0)?.server?.name);
}

/** A step's tool, or else its kind. */
export const stepName = (locale: Locale, conversation: Conversation, step: number): string =>
  oneLine(stepTool(conversation, step) || kindName(locale, conversation.kindOf(step)));

/** The input that a talk starts with, in one line, or ''. */
export const talkLabel = (locale: Locale, conversation: Conversation, talk: number): string =>
  oneLine(inWords(locale, unwrapText('message.external', conversation.talkNode(talk).label ?? '')));
