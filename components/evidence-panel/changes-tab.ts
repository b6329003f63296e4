import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import {
  type ChangedFile,
  type ChangedFiles,
  changedFiles,
  emptyMeaning,
  type Observation,
  runtimeFirst,
} from '../../src/conversation/changes/changed-files.js';
import {
  isUnrecordedEdit,
  type NamedFile,
  type NamedFiles,
  namedFiles,
  namedPath,
} from '../../src/conversation/changes/named-files.js';
import type { ChangeRecord, FileChange, FileState } from '../../src/conversation/model/document-types.js';
import { allRecords } from '../../src/conversation/model/large-records.js';
import { formatBytes, NOT_REPORTED } from '../../src/text/format.js';
import { type Locale, str } from '../../src/text/locale.js';
import { diffView } from '../shared/conversation/content/diff-view.js';
import { note } from '../shared/conversation/content/note.js';
import { outcomeName, wordFor } from '../shared/conversation/content/wording.js';
import type { PanelContext, StepContext } from './context.js';
import {
  badge,
  code,
  disclosure,
  facts,
  longList,
  moreMayFollow,
  recordTime,
  section,
  stepLink,
  stepLinkById,
  summaryLine,
} from './parts.js';

/** A step that touched more files than this starts with their diffs folded. */
const MAX_OPEN_DIFFS = 3;
/** Each can have open diffs, which are slow to draw. */
const MAX_OPEN_RECORDS = 10;

const operationName = ({ msg }: Locale, operation: string) =>
  wordFor(
    { create: msg('Created'), modify: msg('Modified'), delete: msg('Deleted'), type_change: msg('Type changed') },
    operation,
  );

function basisName({ msg }: Locale, basis: string): string {
  const names = {
    runtime_reported: msg('Reported by the runtime'),
    tool_window: msg('Scanned before and after the call'),
    unattributed: msg('Changed between calls'),
    skipped_read_only: msg('Not scanned'),
  };
  return wordFor(names, basis);
}

function emptySentence(locale: Locale, record: ChangeRecord): string {
  const { msg } = locale;
  switch (emptyMeaning(record)) {
    case 'not-observed':
      return msg('Not observed: the call was taken to be read-only, so the files were not scanned.');
    case 'list-not-kept':
      return msg(str`Files changed: ${locale.number(record.changed_files!)}. The list was not kept.`);
    case 'unknown':
      return msg('It is not known whether any file changed.');
    case 'nothing-changed':
      return msg('Nothing changed.');
  }
}

function lineCounts(locale: Locale, { additions, deletions }: FileChange) {
  const [added, removed] = [additions, deletions].map((lines) =>
    lines === null ? NOT_REPORTED : locale.number(lines),
  );
  const title = locale.msg(str`Lines added: ${added}. Lines removed: ${removed}.`);
  return html`<span class="line-counts content-code" dir="ltr" title=${title}>
    ${additions === null ? nothing : html`<span class="ansi-green">+${locale.number(additions)}</span>`}
    ${deletions === null ? nothing : html`<span class="ansi-red">−${locale.number(deletions)}</span>`}
  </span>`;
}

function changeView({ locale, highlight }: PanelContext, change: FileChange) {
  const { msg } = locale;
  const size = ({ present, bytes }: FileState) =>
    !present ? msg('No file') : bytes === null ? msg('Not known') : formatBytes(locale, bytes);
  const attributions: Record<string, string> = {
    shared: msg('Other calls ran at the same time, and any of them could have made this change.'),
    outside_any_window: msg('This change was made while no call was being watched.'),
    only_this_window: '',
  };
  const attribution = wordFor(attributions, change.attribution ?? '');
  const reasons = {
    available: msg('No lines changed.'),
    binary: msg('This is a binary file, so there is no diff.'),
    too_large: msg('The diff was too large to keep.'),
    unavailable: msg('The diff is unavailable.'),
  };
  const hunks = change.hunks?.map(({ old_start, new_start, lines }) => ({
    oldStart: old_start,
    newStart: new_start,
    lines,
  }));
  return html`${attribution ? note(attribution) : nothing}
  ${
    hunks?.length
      ? guard([change, highlight], () => diffView(hunks, { highlight, language: change.path }))
      : html`${note(wordFor(reasons, change.diff))}
        ${facts([
          [msg('Before'), size(change.before)],
          [msg('After'), size(change.after)],
        ])}`
  }`;
}

const pathLine = (path: string, rest: unknown) => html`<span class="path">${code(path)}</span>${rest}`;

function recordView(context: StepContext, record: ChangeRecord) {
  const { locale, evidence } = context;
  const { msg } = locale;
  const { changed_files: count, outcome, overlaps } = record;
  const changes = record.changes ?? [];
  const entry = evidence.find((entry) => 'record' in entry && entry.record === record)!;
  const fileView = (change: FileChange) =>
    disclosure(
      pathLine(change.path, html`${badge(operationName(locale, change.operation))}${lineCounts(locale, change)}`),
      () => changeView(context, change),
      changes.length <= MAX_OPEN_DIFFS,
    );
  const unlisted = changes.length > 0 && count !== null && count > changes.length;
  const exit = outcome?.exit_code == null ? '' : msg(str`exit code ${outcome.exit_code}`);
  return html`<div class="card">
    <div class="card-head">
      <span class="caption"
        ><strong>${basisName(locale, record.basis)}</strong><span class="muted">${code(record.captured_by)}</span></span
      >
      <button type="button" class="quiet" @click=${() => context.showEvidence(entry)}>${msg('Show the record')}</button>
    </div>
    <div class="card-body stack">
      ${changes.length > 0 ? html`<div>${longList(locale, changes, fileView)}</div>` : note(emptySentence(locale, record))}
      ${unlisted ? note(msg(str`Files changed: ${locale.number(count)}. Only some are listed.`)) : nothing}
      ${record.coverage === 'partial' ? note(msg('The scan was partial, so other files may have changed too.')) : nothing}
      ${facts([
        [msg('Missed'), record.gaps?.join('; ')],
        [
          msg('Ran at the same time'),
          overlaps?.map(({ tool_name, tool, capture }) => tool_name ?? tool ?? capture).join(', '),
        ],
        [msg('Outcome'), outcome && [outcomeName(locale, outcome.state), exit].filter(Boolean).join(', ')],
        [msg('Workspace'), code(record.root?.path)],
        [msg('Observed'), recordTime(context, record.time)],
      ])}
    </div>
  </div>`;
}

function observationView(context: PanelContext, observation: Observation, isOnly: boolean) {
  const { locale, conversation } = context;
  const record = conversation.changes.at(observation.record);
  const change = record.changes![observation.change];
  const line = summaryLine(
    operationName(locale, change.operation),
    `${record.captured_by} · ${recordTime(context, record.time)}`,
  );
  const origin = () =>
    record.step ? stepLinkById(context, record.step) : note(locale.msg('No step matches this change.'));
  return disclosure(
    html`${line}${lineCounts(locale, change)}`,
    () => html`${origin()}${changeView(context, change)}`,
    isOnly,
  );
}

function fileListView(context: PanelContext, { files, incompleteRecords, wasScanned }: ChangedFiles) {
  const { locale } = context;
  const fileView = ({ root, path, observations }: ChangedFile, index: number) => {
    const operations = [...new Set(observations.map(({ operation }) => operationName(locale, operation)))];
    const history = () =>
      longList(locale, observations, (seen) => observationView(context, seen, observations.length === 1));
    return html`${root && root !== files[index - 1]?.root ? html`<p class="muted root">${code(root)}</p>` : nothing}
    ${disclosure(pathLine(path, badge(operations.join(', '))), history)}`;
  };
  const count = locale.number(files.length);
  const listed = locale.plural(
    files.length,
    locale.msg(str`${count} file changed.`),
    locale.msg(str`${count} files changed.`),
  );
  const unlisted = locale.msg(str`Records that may have missed other files: ${locale.number(incompleteRecords)}.`);
  return html`${note(incompleteRecords > 0 ? `${listed} ${unlisted}` : listed)}
    ${wasScanned ? nothing : note(locale.msg('Changes made by commands were not collected, so other files may have changed too.'))}
    <div class="changed-files">${longList(locale, files, fileView)}</div>`;
}

function namedFilesView(context: PanelContext, { files, stepsWithoutPath }: NamedFiles) {
  if (files.length + stepsWithoutPath.length === 0) return nothing;
  const { locale } = context;
  const calls = (steps: number[]) => () => longList(locale, steps, (step) => stepLink(context, step));
  const callCount = ({ length }: number[]) =>
    badge(
      locale.plural(
        length,
        locale.msg(str`${locale.number(length)} call`),
        locale.msg(str`${locale.number(length)} calls`),
      ),
    );
  const fileView = ({ path, steps }: NamedFile) => disclosure(pathLine(path, callCount(steps)), calls(steps));
  const withoutPath = html`${summaryLine(locale.msg('File name not in the preview'))}${callCount(stepsWithoutPath)}`;
  return section(
    locale.msg(str`Files named by editing tools (${locale.number(files.length)})`),
    html`${note(locale.msg('These calls asked for a change, and what they changed was not collected. Failed calls are left out.'))}
      <div class="named-files">
        ${longList(locale, files, fileView)}
        ${stepsWithoutPath.length > 0 ? disclosure(withoutPath, calls(stepsWithoutPath)) : nothing}
      </div>`,
  );
}

async function allFilesView(context: PanelContext) {
  const { locale, conversation, excerpt } = context;
  const { changes, complete } = conversation;
  // Change records come at the end of the document, so only then is it known which calls have none.
  const named = complete ? namedFilesView(context, await namedFiles(conversation, excerpt)) : nothing;
  const isKept = ({ step }: ChangeRecord) => excerpt?.has(conversation.indexOf(step)) ?? true;
  if (changes.length > 0)
    return html`${fileListView(context, await changedFiles(allRecords(conversation, changes), isKept))}${named}`;
  return complete
    ? html`${note(locale.msg('File changes were not collected in this conversation.'))}${named}`
    : nothing;
}

function unrecordedStepView({ locale, conversation, step }: StepContext, hasRecords: boolean) {
  const path = isUnrecordedEdit(conversation, step) ? namedPath(conversation, step) : undefined;
  return html`${hasRecords ? nothing : note(locale.msg('File changes were not collected for this step.'))}
  ${facts([[locale.msg('File named by the tool'), code(path)]])}`;
}

/** Every file that the conversation changed, each with its history. */
export function changedFilesView(context: PanelContext): unknown {
  const { locale, zone, highlight, conversation } = context;
  if (!conversation.ended) return moreMayFollow(context);
  // `until` gets no placeholder, so after a refresh the old list stays, with its open diffs, until the new one is ready.
  return html`${guard([conversation, context.excerpt, locale, zone, highlight], () => until(allFilesView(context)))}
  ${moreMayFollow(context)}`;
}

export function changesTab(context: StepContext) {
  const { locale, conversation, evidence } = context;
  const records = runtimeFirst(evidence.filter((entry) => entry.role === 'change').map(({ record }) => record));
  return html`${longList(locale, records, (record) => recordView(context, record), MAX_OPEN_RECORDS)}
  ${conversation.complete ? unrecordedStepView(context, records.length > 0) : nothing} ${moreMayFollow(context)}
  ${disclosure(summaryLine(context.excerpt ? locale.msg('Changed files') : locale.msg('All changed files in this conversation')), () => changedFilesView(context))}`;
}
