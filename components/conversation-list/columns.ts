import { html, nothing } from 'lit';
import type { ListedConversation } from '../../src/conversation/list/listing.js';
import type { Measured } from '../../src/conversation/list/measured.js';
import type { Cell } from '../../src/text/csv.js';
import { formatDuration, formatInstant } from '../../src/text/format.js';
import type { Locale } from '../../src/text/locale.js';
import type { ConversationRow } from '../../src/oap/conversation-list.js';
import { isAllAgents } from '../../src/oap/server.js';
import type { Widget } from '../shared/base/widget.js';
import type { Column } from '../shared/table/table.js';
import { durationWidthEm } from '../../src/table/duration-width.js';

/** The four added figures cover only the range. They are null until measured, and always behind a plain proxy. */
export interface ConversationListRow extends ListedConversation {
  /** All four types. Also null if no call reported any. */
  tokens: number | null;
  /** Estimated. Also null if no call has a price. */
  costUsd: number | null;
  failedTools: number | null;
  /** Some calls are unfinished, unpriced or may be missing. */
  isLowerBound: boolean | null;
}

const MEASURED_CSV_FIELDS = ['tokens', 'costUsd', 'failedTools', 'isLowerBound'] as const;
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

export function toDataRow(row: ListedConversation, measured: Measured | undefined): ConversationListRow {
  if (!measured) return { ...row, tokens: null, costUsd: null, failedTools: null, isLowerBound: null };
  const { tokens, costUsd, failedTools, unpricedModels } = measured;
  const isLowerBound = measured.isLowerBound || (costUsd !== null && unpricedModels.length > 0);
  return { ...row, tokens, costUsd, failedTools, isLowerBound };
}

export function* toCsvRows(
  rows: readonly ConversationListRow[],
  { isMeasured = false, hasAgents = false },
): Generator<Cell[]> {
  const iso = (atMs: number) => (atMs > 0 ? new Date(atMs).toJSON() : null);
  const extras = [...(isMeasured ? MEASURED_CSV_FIELDS : []), ...(hasAgents ? ['service' as const] : [])];
  const toCell = (value: Cell | boolean) => (typeof value === 'boolean' ? Number(value) : value);
  yield [...CSV_FIELDS, 'from', 'to', 'spanMs', ...extras];
  for (const row of rows) {
    const times = [iso(row.from), iso(row.to), spanMsOf(row)];
    yield [...CSV_FIELDS.map((field) => row[field]), ...times, ...extras.map((field) => toCell(row[field]))];
  }
}

function renderLines(locale: Locale, { changes, linesAdded, linesRemoved }: ConversationRow): unknown {
  if (!changes || (linesAdded === null && linesRemoved === null)) return undefined;
  const lines = (sign: string, count: number | null, look: string) =>
    count === null ? nothing : html`<span class=${look}>${sign}${locale.number(count)}</span>`;
  return html`<span dir="ltr">${lines('+', linesAdded, 'success')} ${lines('−', linesRemoved, 'danger')}</span>`;
}

/**
 * What tells conversations apart comes first, since a narrow list shows the rest only by scrolling.
 * @param measured The columns of cost, tokens and failures, where there are any.
 */
export function conversationColumns(
  widget: Widget,
  measured: Column<ListedConversation>[],
): Column<ListedConversation>[] {
  const { locale, zone: timeZone, service, instance } = widget;
  const { msg } = locale;
  const agent = {
    key: 'agent',
    label: msg('Agent'),
    isName: true,
    widthEm: 8,
    value: (row: ListedConversation) => row.service,
  };
  const runtime: Column<ListedConversation> = {
    key: 'runtime',
    label: msg('Runtime'),
    isName: true,
    widthEm: 10.5,
    grow: 1,
    value: (row) => row.serviceInstanceName,
  };
  const count = (key: 'talks' | 'llmCalls' | 'subagents' | 'bashRuns' | 'changes' | 'unresolved', label: string) =>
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
    ...measured,
    {
      key: 'to',
      label: msg('Last activity'),
      numeric: true,
      widthEm: 8.8,
      value: (row) => row.to || null,
      title: ({ to }) => (to ? formatInstant(locale, to, timeZone, 'full') : undefined),
      render: ({ to }) => (to ? formatInstant(locale, to, timeZone) : undefined),
    },
    ...(isAllAgents(service) ? [agent] : []),
    ...(instance ? [] : [runtime]),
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
    { ...count('talks', msg('Talks')), hint: msg('A talk is one input, the work on it, and the reply.') },
    count('llmCalls', msg('Model calls')),
    count('subagents', msg('Subagents')),
    count('bashRuns', msg('Bash runs')),
    { ...count('changes', msg('Edits')), hint: msg('How often files were changed.') },
    {
      key: 'lines',
      label: msg('Lines changed'),
      hint: msg('Lines added and removed.'),
      optional: true,
      numeric: true,
      value: ({ linesAdded, linesRemoved }) =>
        linesAdded === null && linesRemoved === null ? null : (linesAdded ?? 0) + (linesRemoved ?? 0),
      render: (row) => renderLines(locale, row),
    },
    {
      ...count('unresolved', msg('Missing records')),
      optional: true,
      hint: msg('References to something that was not found in the records.'),
      render: ({ unresolved }) => (unresolved ? html`<b class="warning">${locale.number(unresolved)}</b>` : undefined),
    },
  ];
}
