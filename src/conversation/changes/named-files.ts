// The files that editing tools were asked to change, for calls whose changes nobody recorded.
import { TimeSlice } from '../../async/scheduler.js';
import { readClippedJson } from '../content/clipped-json.js';
import { CUT_MARK } from '../content/json-tokens.js';
import { asObject, asString } from '../content/json-value.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import type { Conversation } from '../model/conversation.js';
import type { ChangeRecord } from '../model/document-types.js';
import { readRecordsOf } from '../model/large-records.js';
import { StepFlag } from '../model/step-columns.js';
import { emptyMeaning } from './changed-files.js';

/** Claude Code's editing tools, each with the input that holds its file. */
const PATH_INPUTS = new Map([
  ['Edit', 'file_path'],
  ['MultiEdit', 'file_path'],
  ['Write', 'file_path'],
  ['NotebookEdit', 'notebook_path'],
]);

export interface NamedFile {
  /** As the tool was given it. */
  path: string;
  /** The calls that name it, earliest first. */
  steps: number[];
}

export interface NamedFiles {
  /** Sorted by path. */
  files: NamedFile[];
  /** The calls whose path is not in their preview. */
  stepsWithoutPath: number[];
}

const tellsWhatChanged = (record: ChangeRecord) =>
  !!record.changes?.length || emptyMeaning(record) === 'nothing-changed';

/** A call of an editing tool that did not fail, and of which no record says what it changed. */
export function isUnrecordedEdit(conversation: Conversation, step: number): boolean {
  if (!PATH_INPUTS.has(conversation.nameOf(step)) || conversation.is(step, StepFlag.failed)) return false;
  return !conversation.changes.of(step).some(tellsWhatChanged);
}

/** The file that an editing tool's input names. Undefined where the preview ends before the path does. */
export function namedPath(conversation: Conversation, step: number): string | undefined {
  const input = readClippedJson(conversation.textOf(step));
  const key = PATH_INPUTS.get(conversation.nameOf(step));
  const path = key && asString(asObject(input?.value)[key]);
  return !path || (input?.cut && path.endsWith(CUT_MARK)) ? undefined : path;
}

export async function namedFiles(conversation: Conversation, excerpt?: Excerpt): Promise<NamedFiles> {
  const slice = new TimeSlice();
  const stepsByPath = new Map<string, number[]>();
  const stepsWithoutPath: number[] = [];
  for (let step = 0; step < conversation.stepCount; step++) {
    if (PATH_INPUTS.has(conversation.nameOf(step))) await readRecordsOf(conversation, conversation.changes, step);
    if (excerpt?.has(step) !== false && isUnrecordedEdit(conversation, step)) {
      const path = namedPath(conversation, step);
      if (path === undefined) stepsWithoutPath.push(step);
      else if (stepsByPath.has(path)) stepsByPath.get(path)!.push(step);
      else stepsByPath.set(path, [step]);
    }
    if (slice.over) await slice.next();
  }
  const { timeMs } = conversation.steps;
  const files = [...stepsByPath.keys()]
    .sort()
    .map((path) => ({ path, steps: stepsByPath.get(path)!.sort((a, b) => timeMs[a] - timeMs[b]) }));
  return { files, stepsWithoutPath };
}
