import { readClippedJson } from './clipped-json.js';
import { diffHunk, type Hunk, replacementHunk } from './diff.js';
import { asList, asObject, asString, isObject, type JsonObject, valueToText } from './json-value.js';

export interface Field {
  name: string;
  text: string;
}

export interface ToolInput {
  /** The input's keys, less those that `hunks` shows. */
  fields: Field[];
  /** What an editing tool was asked to change. Empty for other tools. */
  hunks: Hunk[];
  cut: boolean;
}

const EDIT_KEYS = ['old_string', 'new_string'];

export const toFields = (object: JsonObject): Field[] =>
  Object.entries(object).map(([name, value]) => ({ name, text: valueToText(value) }));

function editHunk(edit: JsonObject, mayBeCut: boolean): Hunk {
  const [before, after] = EDIT_KEYS.map((key) => asString(edit[key]) ?? '');
  // Against a cut text, lines that were kept would look removed, so the two sides are not compared.
  const stopsInEdit = mayBeCut && EDIT_KEYS.some((key) => !(key in edit) || key === Object.keys(edit).at(-1));
  return stopsInEdit ? replacementHunk(before, after) : diffHunk(before, after);
}

/** True when a diff says all there is to say about these keys. */
const holdsOnlyText = (object: JsonObject, keys: string[]) =>
  keys.some((key) => object[key]) && keys.every((key) => ['string', 'undefined'].includes(typeof object[key]));

function readEdits(toolName: string | undefined, input: JsonObject, cut: boolean): [keys: string[], hunks: Hunk[]] {
  if (toolName === 'Edit' && holdsOnlyText(input, EDIT_KEYS)) return [EDIT_KEYS, [editHunk(input, cut)]];
  if (toolName === 'Write' && holdsOnlyText(input, ['content'])) {
    return [['content'], [{ ...replacementHunk('', (input.content as string).replace(/\n$/, '')), newStart: 1 }]];
  }
  const edits = toolName === 'MultiEdit' ? asList(input.edits).map(asObject) : [];
  // An edit with `replace_all` set stays JSON, since a diff would hide that.
  if (edits.length === 0 || edits.some((edit) => edit.replace_all)) return [[], []];
  return [['edits'], edits.map((edit) => editHunk(edit, cut && edit === edits.at(-1)))];
}

export function toToolInput(toolName: string | undefined, input: JsonObject, cut = false): ToolInput {
  const [shownKeys, hunks] = readEdits(toolName, input, cut);
  return { fields: toFields(input).filter(({ name }) => !shownKeys.includes(name)), hunks, cut };
}

/** A tool's input from its JSON text, whole or cut. Undefined when the text is not a JSON object with members. */
export function readToolInput(toolName: string | undefined, text: string): ToolInput | undefined {
  const json = readClippedJson(text);
  if (!json || !isObject(json.value) || Object.keys(json.value).length === 0) return undefined;
  return toToolInput(toolName, json.value, json.cut);
}
