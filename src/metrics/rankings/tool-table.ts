// The list of MCP tools as a table: its attributes, words and columns.
import { parseKeyword } from '../../inputs/parse.js';
import { durationWidthEm } from '../../table/duration-width.js';
import { formatDuration } from '../../text/format.js';
import type { Locale } from '../../text/locale.js';
import { divide, sum } from '../series.js';
import { changeColumns, unreadCell, type RankedColumn } from './columns.js';
import type { RankingWords } from './describe.js';
import type { Ranking } from './ranking.js';
import type { ToolRow } from './tools.js';

/** The key of the column that `sort` names. */
export const parseToolSort = (sort?: string | null) => parseKeyword('sort', sort, ['calls', 'time', 'failures']);

export const toolListHeading = ({ msg }: Locale) => msg('MCP tools');

export const toolListWords = ({ msg }: Locale): RankingWords => ({
  detail: msg('all runtimes'),
  emptyMessage: msg('No MCP calls in this range. The Sessionizer’s Claude Code plugin sends them.'),
});

const meanMsOf = ({ durationMs, calls }: ToolRow) => divide(durationMs, calls);

export function toolColumns(locale: Locale, { rows, periods }: Ranking<ToolRow>): RankedColumn<ToolRow>[] {
  const { msg } = locale;
  const duration = (ms: number | null) => (ms === null ? undefined : formatDuration(locale, ms));
  const allCalls = sum(rows.map(({ calls }) => calls)) ?? 0;
  const change = changeColumns<ToolRow>(locale, {
    label: msg('Change'),
    unit: 'count',
    moveOf: (row) => row.callsMove,
    renderMissing: (row) => unreadCell(locale, row, 'previousCalls'),
  });
  return [
    { key: 'name', label: msg('Tool'), value: (row) => row.name, isName: true, widthEm: 13, grow: 2 },
    {
      key: 'bar',
      label: msg('Share of calls'),
      widthEm: 8,
      grow: 2,
      optional: true,
      render: ({ calls }) => (calls ? { kind: 'bar', fraction: calls / allCalls } : ''),
    },
    {
      key: 'calls',
      label: msg('Calls'),
      numeric: true,
      widthEm: 5.4,
      value: (row) => row.calls,
      render: (row) => unreadCell(locale, row, 'calls'),
    },
    ...(periods ? change : []),
    {
      key: 'failures',
      label: msg('Failures'),
      hint: msg('Calls that failed. Interrupted ones are not counted.'),
      numeric: true,
      widthEm: 5.4,
      value: (row) => row.failed,
      render: (row) =>
        row.failed ? { kind: 'danger', text: locale.number(row.failed) } : unreadCell(locale, row, 'failed'),
    },
    {
      key: 'time',
      label: msg('Total time'),
      hint: msg('Added over all calls, with any wait before each.'),
      numeric: true,
      widthEm: durationWidthEm(locale),
      value: (row) => row.durationMs,
      render: (row) => duration(row.durationMs) ?? unreadCell(locale, row, 'durationMs'),
    },
    {
      key: 'mean',
      label: msg('Average time'),
      hint: msg('Total time divided by calls.'),
      numeric: true,
      widthEm: durationWidthEm(locale),
      value: meanMsOf,
      render: (row) => duration(meanMsOf(row)) ?? unreadCell(locale, row, 'calls', 'durationMs'),
    },
  ];
}
