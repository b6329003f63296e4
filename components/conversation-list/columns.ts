import { html, nothing } from 'lit';
import type { Cell } from '../../src/text/csv.js';
import { formatDuration, formatInstant } from '../../src/text/format.js';
import type { Locale } from '../../src/text/locale.js';
import type { ConversationRow } from '../../src/oap/conversation-list.js';
import type { Column } from '../shared/table/table.js';
import { durationWidthEm } from '../shared/table/duration-width.js';

const CSV_FIELDS = [
  'conversation',
  'title',
  'serviceInstanceName',
  'talks',
  'steps',
  'llmCalls',
  'subagents',
  'bashRuns',
  'changes',
  'linesAdded',
  'linesRemoved',
  'unresolved',
] as const;

/** A conversation with no timed step has 0 for its times. */
const spanMsOf = ({ from, to }: ConversationRow) => (from > 0 && to >= from ? to - from : null);

export function* toCsvRows(rows: readonly ConversationRow[]): Generator<Cell[]> {
  const iso = (atMs: number) => (atMs > 0 ? new Date(atMs).toJSON() : null);
  yield [...CSV_FIELDS, 'from', 'to', 'spanMs'];
  for (const row of rows) yield [...CSV_FIELDS.map((field) => row[field]), iso(row.from), iso(row.to), spanMsOf(row)];
}

function renderChanges(locale: Locale, { changes, linesAdded, linesRemoved }: ConversationRow): unknown {
  if (!changes) return undefined;
  const lines = (sign: string, count: number | null, look: string) =>
    count === null ? nothing : html`<small class=${look}>${sign}${locale.number(count)}</small>`;
  return html`<span dir="ltr"
    >${lines('+', linesAdded, 'success')} ${lines('−', linesRemoved, 'danger')}
    <span class="count">${locale.number(changes)}</span></span
  >`;
}

/** What tells conversations apart comes first, since a narrow list shows the rest only by scrolling. */
export function conversationColumns(locale: Locale, timeZone: string | undefined): Column<ConversationRow>[] {
  const { msg } = locale;
  const count = (key: 'talks' | 'llmCalls' | 'subagents' | 'bashRuns' | 'unresolved', label: string) =>
    ({ key, label, widthEm: 4, numeric: true, value: (row) => row[key] }) satisfies Column<ConversationRow>;
  return [
    {
      key: 'title',
      label: msg('Title'),
      widthEm: 19,
      grow: 3,
      value: (row) => row.title || null,
      title: (row) => [row.title, row.conversation].filter(Boolean).join('\n'),
      render: (row) => (row.title ? undefined : html`<bdi class="muted">${row.conversation}</bdi>`),
    },
    {
      key: 'to',
      label: msg('Last activity'),
      numeric: true,
      widthEm: 8.8,
      value: (row) => row.to || null,
      title: ({ to }) => (to ? formatInstant(locale, to, timeZone, 'full') : undefined),
      render: ({ to }) => (to ? formatInstant(locale, to, timeZone) : undefined),
    },
    { key: 'runtime', label: msg('Runtime'), widthEm: 10.5, grow: 1, value: (row) => row.serviceInstanceName },
    {
      key: 'span',
      label: msg('Span'),
      hint: msg('From the first activity to the last, idle time included.'),
      numeric: true,
      widthEm: durationWidthEm(locale),
      value: spanMsOf,
      render: (row) => {
        const spanMs = spanMsOf(row);
        return spanMs === null ? undefined : formatDuration(locale, spanMs);
      },
    },
    count('talks', msg('Talks')),
    count('llmCalls', msg('Model calls')),
    count('subagents', msg('Subagents')),
    count('bashRuns', msg('Bash runs')),
    {
      key: 'changes',
      label: msg('Changes'),
      hint: msg('Changes to files, with the lines added and removed.'),
      numeric: true,
      widthEm: 9.5,
      value: (row) => row.changes,
      render: (row) => renderChanges(locale, row),
    },
    {
      ...count('unresolved', msg('Unresolved')),
      hint: msg('References to something that was not found in the records.'),
      render: ({ unresolved }) => (unresolved ? html`<b class="warning">${locale.number(unresolved)}</b>` : undefined),
    },
  ];
}
