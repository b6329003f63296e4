import type { ConversationNode } from '../model/document-types.js';
import { readClippedJson } from './clipped-json.js';
import { diffHunk, type Hunk, replacementHunk } from './diff.js';
import { asList, asObject, asString, isObject, type JsonObject } from './json-value.js';
import { valueToText } from './json-text.js';
import { shownOutput } from './output.js';
import { type ChecklistItem, type FieldLook, readChecklist, type ToolRow, toolRow } from './tools.js';

export interface Field {
  /** Empty for a document that is the whole input, such as a plan. */
  name: string;
  text: string;
  isMarkdown?: boolean;
  /** For code: its language, or its file's path. */
  language?: string;
}

export interface ToolInput {
  /** The input's keys, less those that `checklist` and `hunks` show. */
  fields: Field[];
  checklist: ChecklistItem[];
  /** What an editing tool was asked to change. Empty for other tools. */
  hunks: Hunk[];
  /** The file that the input names. */
  path?: string;
  cut: boolean;
}

const EDIT_KEYS = ['old_string', 'new_string'];

export const toFields = (object: JsonObject): Field[] =>
  Object.entries(object).map(([name, value]) => ({
    name,
    text: typeof value === 'string' ? value : shownOutput(valueToText(value)),
  }));

function editHunk(edit: JsonObject, mayBeCut: boolean): Hunk {
  const [before, after] = EDIT_KEYS.map((key) => asString(edit[key]) ?? '');
  // Against a cut text, lines that were kept would look removed, so the two sides are not compared.
  const stopsInEdit = mayBeCut && EDIT_KEYS.some((key) => !(key in edit) || key === Object.keys(edit).at(-1));
  return stopsInEdit ? replacementHunk(before, after) : diffHunk(before, after);
}

/** True when a diff says all there is to say about these keys. */
const holdsOnlyText = (object: JsonObject, keys: string[]) =>
  keys.some((key) => object[key]) && keys.every((key) => ['string', 'undefined'].includes(typeof object[key]));

function readEdits({ edit: kind }: ToolRow, input: JsonObject, cut: boolean): [keys: string[], hunks: Hunk[]] {
  if (kind === 'replace' && holdsOnlyText(input, EDIT_KEYS)) return [EDIT_KEYS, [editHunk(input, cut)]];
  if (kind === 'write' && holdsOnlyText(input, ['content'])) {
    return [['content'], [{ ...replacementHunk('', (input.content as string).replace(/\n$/, '')), newStart: 1 }]];
  }
  const edits = kind === 'replace-several' ? asList(input.edits).map(asObject) : [];
  // An edit with `replace_all` set stays JSON, since a diff would hide that.
  if (edits.length === 0 || edits.some((edit) => edit.replace_all)) return [[], []];
  return [['edits'], edits.map((edit) => editHunk(edit, cut && edit === edits.at(-1)))];
}

const pathIn = ({ file_path, notebook_path }: JsonObject) => asString(file_path ?? notebook_path);

/** Each question in bold, above the list of its answers. */
function questionsAsMarkdown(questions: unknown): string {
  const optionLine = ({ label, description }: JsonObject) =>
    `- ${[label, description].map(asString).filter(Boolean).join(': ')}`;
  const questionText = ({ question, options }: JsonObject) =>
    typeof question === 'string' ? [`**${question.trim()}**`, ...asList(options).map(asObject).map(optionLine)] : [];
  return asList(questions)
    .map(asObject)
    .map((one) => questionText(one).join('\n'))
    .join('\n\n')
    .trim();
}

function withLook(field: Field, look: FieldLook | undefined, input: JsonObject): Field {
  const value = input[field.name];
  const text = look === 'questions' ? questionsAsMarkdown(value) : asString(value);
  if (!look || !text || look === 'checklist') return field;
  if (look !== 'markdown' && look !== 'questions')
    return { ...field, language: look === 'file' ? pathIn(input) : look };
  return { name: Object.keys(input).length > 1 ? field.name : '', text, isMarkdown: true };
}

export function toToolInput(toolName: string | undefined, input: JsonObject, cut = false): ToolInput {
  const row = toolRow(toolName);
  const looks = new Map(Object.entries(row.fields ?? {}));
  const [shownKeys, hunks] = readEdits(row, input, cut);
  const listKey = [...looks.keys()].find((key) => looks.get(key) === 'checklist');
  const checklist = listKey ? readChecklist(input[listKey]) : [];
  const fields = toFields(input)
    .filter(({ name }) => !shownKeys.includes(name) && (name !== listKey || checklist.length === 0))
    .map((field) => withLook(field, looks.get(field.name), input));
  return { fields, checklist, hunks, path: pathIn(input), cut };
}

/** The path of the file that a call's result lists with line numbers, if it does. */
export function resultLanguage({ name, text = '' }: ConversationNode, result: string): string | undefined {
  if (toolRow(name).result !== 'file' || !/^ *\d/.test(result)) return undefined;
  return pathIn(asObject(readClippedJson(text)?.value));
}

/** A tool's input from its JSON text, whole or cut. Undefined when the text is not a JSON object with members. */
export function readToolInput(toolName: string | undefined, text: string): ToolInput | undefined {
  const json = readClippedJson(text);
  if (!json || !isObject(json.value) || Object.keys(json.value).length === 0) return undefined;
  return toToolInput(toolName, json.value, json.cut);
}
