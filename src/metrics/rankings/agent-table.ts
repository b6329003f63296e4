// The list of agents or runtimes as a table: its attributes, heading and columns.
import { parseKeyword } from '../../inputs/parse.js';
import { formatMoneyShort } from '../../prices/describe.js';
import { formatCompact, formatPercent } from '../../text/format.js';
import { str, type Locale } from '../../text/locale.js';
import { describeCost } from '../cost/describe.js';
import { formatExact } from '../describe.js';
import type { AgentRanking, AgentRow } from './agents.js';
import { changeColumns, unreadCell, type RankedColumn } from './columns.js';

export type AgentListKind = 'agents' | 'runtimes';

export const parseAgentListKind = (of?: string | null): AgentListKind => parseKeyword('of', of, ['agents', 'runtimes']);

/** The key of the column that `sort` names. With no earlier period, there is no change to sort by. */
export function parseAgentSort(sort?: string | null, ranking?: AgentRanking): string {
  const key = parseKeyword('sort', sort, ['tokens', 'cost', 'change']);
  return key === 'change' && ranking?.periods === null ? 'tokens' : key;
}

export const agentListHeading = ({ msg }: Locale, of?: AgentListKind) =>
  of === 'runtimes' ? msg('Runtimes') : msg('Agents');

function costColumn(locale: Locale, { rows }: AgentRanking): RankedColumn<AgentRow> {
  return {
    key: 'cost',
    label: locale.msg('Cost'),
    numeric: true,
    widthEm: 6,
    optional: rows.every(({ costUsd }) => costUsd === null),
    value: (row) => row.costUsd,
    title: ({ costUsd, cost }) =>
      cost && (costUsd !== null || cost.isLowerBound)
        ? `${formatExact(locale, costUsd, 'usd')}\n${describeCost(locale, cost)}`
        : undefined,
    render: (row) =>
      row.costUsd === null ? unreadCell(locale, row, 'costUsd') : formatMoneyShort(locale, row.costUsd, row.cost),
  };
}

function moveColumns(locale: Locale, { periods, moveUnit }: AgentRanking): RankedColumn<AgentRow>[] {
  if (!periods) return [];
  const { msg } = locale;
  const isMoney = moveUnit === 'usd';
  return changeColumns<AgentRow>(locale, {
    label: isMoney ? msg('Change in cost') : msg('Change in tokens'),
    unit: moveUnit,
    moveOf: (row) => (isMoney ? row.costMove : row.tokensMove),
    renderMissing: (row) => unreadCell(locale, row, 'previousTokens'),
  });
}

export function agentColumns(locale: Locale, of: AgentListKind, ranking: AgentRanking): RankedColumn<AgentRow>[] {
  const { msg } = locale;
  return [
    {
      key: 'name',
      label: of === 'runtimes' ? msg('Runtime') : msg('Agent'),
      value: (row) => row.name,
      isName: true,
      widthEm: 10,
    },
    {
      key: 'trend',
      label: msg('Tokens over time'),
      hint: msg('Each row has its own scale.'),
      widthEm: 10,
      grow: 1,
      optional: true,
      render: ({ tokens, trend }) => {
        if (tokens === null) return '';
        const peak = formatCompact(locale, Math.max(...trend.map((value) => value ?? 0)));
        return { kind: 'sparkline', values: trend, label: msg(str`Highest: ${peak}`) };
      },
    },
    {
      key: 'tokens',
      label: msg('Tokens'),
      hint: msg('Input, output, cache reads and cache writes together.'),
      numeric: true,
      widthEm: 5.4,
      optional: ranking.periods ? 'last-resort' : false,
      value: (row) => row.tokens,
      title: ({ tokens }) => (tokens === null ? undefined : locale.number(tokens)),
      render: (row) => (row.tokens === null ? unreadCell(locale, row, 'tokens') : formatCompact(locale, row.tokens)),
    },
    {
      key: 'cacheShare',
      label: msg('Cache share'),
      hint: msg('The share of all that the model read that came from cache.'),
      numeric: true,
      widthEm: 5,
      optional: 'last-resort',
      value: (row) => row.cacheShare,
      render: (row) =>
        row.cacheShare === null ? unreadCell(locale, row, 'cacheShare') : formatPercent(locale, row.cacheShare),
    },
    costColumn(locale, ranking),
    ...moveColumns(locale, ranking),
  ];
}
