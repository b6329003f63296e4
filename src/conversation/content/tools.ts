// How each tool reads. A new tool is one row of `TOOLS`. A tool without one shows its input as fields.
import { type Locale, str } from '../../text/locale.js';
import { asList, asNumber, asObject, asString, type JsonObject } from './json-value.js';

/** How one field of an input is drawn. `file` is code in the language of the file that the input names. */
export type FieldLook = 'shell' | 'javascript' | 'file' | 'markdown' | 'checklist' | 'questions';

export interface ToolRow {
  /** The parts of the call's one line. Without any, that is its most telling field. */
  line?: (input: JsonObject, locale: Locale, isCut: boolean) => unknown[];
  fields?: Record<string, FieldLook>;
  /** The input is an edit, and is drawn as a diff. */
  edit?: 'replace' | 'replace-several' | 'write';
  result?: 'markdown' | 'file';
}

export interface ChecklistItem {
  text: string;
  /** `completed`, `in_progress` or `pending`. */
  status: string;
}

export const readChecklist = (todos: unknown): ChecklistItem[] =>
  asList(todos)
    .map(asObject)
    .flatMap(({ content, status }) =>
      typeof content === 'string' ? [{ text: content, status: asString(status) ?? '' }] : [],
    );

function checklistLine({ todos }: JsonObject, locale: Locale, isCut: boolean): unknown[] {
  const items = readChecklist(todos);
  const current = items.find(({ status }) => status === 'in_progress')?.text;
  // A list that the preview cut has no known length.
  if (items.length === 0 || isCut) return [current ?? items.at(0)?.text];
  const [done, all] = [items.filter(({ status }) => status === 'completed'), items].map(({ length }) => length);
  return [locale.msg(str`${locale.number(done)} of ${locale.number(all)} done`), current];
}

function readLine({ file_path, offset, limit }: JsonObject): unknown[] {
  const [path, first, count] = [asString(file_path), asNumber(offset) || 1, asNumber(limit)];
  return [path && (count || first > 1) ? `${path}:${first}–${count ? first + count - 1 : ''}` : path];
}

const named =
  (...fields: string[]) =>
  (input: JsonObject) =>
    fields.map((field) => input[field]);

const SUBAGENT: ToolRow = { line: named('description'), fields: { prompt: 'markdown' }, result: 'markdown' };

const TOOLS = new Map<string | undefined, ToolRow>([
  ['Bash', { fields: { command: 'shell' } }],
  ['Read', { line: readLine, result: 'file' }],
  ['Edit', { edit: 'replace' }],
  ['MultiEdit', { edit: 'replace-several' }],
  ['Write', { edit: 'write' }],
  ['NotebookEdit', { line: named('notebook_path'), fields: { new_source: 'file' } }],
  ['Grep', { line: named('pattern', 'path', 'glob') }],
  ['Glob', { line: named('pattern', 'path') }],
  ['WebFetch', { result: 'markdown' }],
  ['WebSearch', { result: 'markdown' }],
  ['Agent', SUBAGENT],
  ['Task', SUBAGENT],
  ['Workflow', { fields: { script: 'javascript' } }],
  ['Skill', { line: named('skill', 'args') }],
  ['TodoWrite', { line: checklistLine, fields: { todos: 'checklist' } }],
  ['TaskCreate', { line: named('subject'), fields: { description: 'markdown' } }],
  ['TaskUpdate', { line: named('taskId', 'subject', 'status') }],
  ['ExitPlanMode', { line: ({ plan }) => [/[^#\s].*/.exec(asString(plan) ?? '')?.[0]], fields: { plan: 'markdown' } }],
  [
    'AskUserQuestion',
    {
      line: ({ questions }) => asList(questions).map((question) => asObject(question).question),
      fields: { questions: 'questions' },
    },
  ],
]);

export const toolRow = (name: string | undefined): ToolRow => TOOLS.get(name) ?? {};

/** Whether a tool's input is drawn without some of its words, such as a link's address or an item's status. */
export const hidesInput = (name: string | undefined): boolean =>
  Object.values(toolRow(name).fields ?? {}).some((look) => ['markdown', 'checklist', 'questions'].includes(look));

/**
 * A tool's name as it is shown: `server/tool` for `mcp__server__tool`. As in the Sessionizer, a name that could be
 * split in more than one place stays whole.
 * @param serverName The server's name as it was configured, where that is known.
 */
export function toolLabel(name: string, serverName?: string): string {
  const rest = name.startsWith('mcp__') ? name.slice('mcp__'.length) : '';
  const at = rest.indexOf('__');
  if (at <= 0 || at !== rest.lastIndexOf('__') || at + 2 === rest.length) return name;
  return `${serverName || rest.slice(0, at)}/${rest.slice(at + 2)}`;
}
