// Every metric that the widgets can show. To add one, add a row: the elements and the gateway's allow-list follow.
import { CACHE_SHARE, PREFIXES, type Metric } from './metric.js';

export * from './metric.js';

const needsExporter = true;
const bars = true;
const hasTypeLabel = true;
const cost = { oapName: 'cost_by_model', label: 'model', unit: 'usd', bars } as const;

// prettier-ignore
export const CATALOG: readonly Metric[] = [
  { group: 'tokens', keyword: 'type', oapName: 'tokens_by_type', label: 'type', unit: 'tokens', title: ({ msg }) => msg('Tokens by type') },
  { group: 'tokens', keyword: 'source', oapName: 'tokens_by_source', label: 'query_source', hasTypeLabel, unit: 'tokens', bars, title: ({ msg }) => msg('Tokens by source') },
  { group: 'tokens', keyword: 'model', oapName: 'tokens_by_model', label: 'model', hasTypeLabel, unit: 'tokens', bars, title: ({ msg }) => msg('Tokens by model') },
  { group: 'tokens', keyword: 'runtime', oapName: 'tokens_by_type', label: 'type', groupBy: 'runtime', unit: 'tokens', bars, title: ({ msg }) => msg('Tokens by runtime') },
  { group: 'tokens', keyword: 'agent', oapName: 'tokens_by_type', label: 'type', groupBy: 'agent', unit: 'tokens', bars, title: ({ msg }) => msg('Tokens by agent') },
  CACHE_SHARE,
  { group: 'agent', keyword: 'cost', ...cost, title: ({ msg }) => msg('Cost by model') },
  { group: 'cost', keyword: 'runtime', ...cost, groupBy: 'runtime', title: ({ msg }) => msg('Cost by runtime') },
  { group: 'cost', keyword: 'agent', ...cost, groupBy: 'agent', title: ({ msg }) => msg('Cost by agent') },
  { group: 'agent', keyword: 'active-time', oapName: 'active_time', label: 'type', storedPerUnit: 1000, unit: 'seconds', bars, needsExporter, title: ({ msg }) => msg('Active time') },
  { group: 'agent', keyword: 'sessions', oapName: 'sessions', unit: 'count', bars, needsExporter, title: ({ msg }) => msg('Sessions started') },
  { group: 'agent', keyword: 'lines-of-code', oapName: 'lines_of_code', label: 'type', unit: 'count', bars, needsExporter, title: ({ msg }) => msg('Lines of code') },
  { group: 'agent', keyword: 'commits', oapName: 'commits', unit: 'count', bars, needsExporter, title: ({ msg }) => msg('Commits') },
  { group: 'agent', keyword: 'pull-requests', oapName: 'pull_requests', unit: 'count', bars, needsExporter, title: ({ msg }) => msg('Pull requests') },
  { group: 'agent', keyword: 'edit-decisions', oapName: 'edit_decisions', label: 'decision', unit: 'count', bars, needsExporter, title: ({ msg }) => msg('Edit decisions') },
  { group: 'tool', keyword: 'calls', oapName: 'calls', unit: 'count', bars, title: ({ msg }) => msg('MCP calls') },
  { group: 'tool', keyword: 'outcomes', oapName: 'calls_by_outcome', label: 'outcome', unit: 'count', bars, title: ({ msg }) => msg('MCP calls by outcome') },
  { group: 'tool', keyword: 'average-time', oapName: 'duration', dividedBy: 'calls', unit: 'milliseconds', title: ({ msg }) => msg('Average time per MCP call') },
  { group: 'tool', keyword: 'time', oapName: 'duration', unit: 'milliseconds', bars, title: ({ msg }) => msg('Time in MCP calls') },
];

/** An element's metrics. The first is its default. */
export function metricsOf(group: Metric['group']): Metric[] {
  return CATALOG.filter((metric) => metric.group === group);
}

export function metricOf(group: Metric['group'], keyword: string): Metric {
  return metricsOf(group).find((metric) => metric.keyword === keyword)!;
}

/** The most tool names to ask for. A reply with this many may have been cut short. */
export const MAX_TOOL_NAMES = 2000;

/** Finds the names of the MCP tools called in a range. Its values are ignored: they are averages, not totals. */
export const TOOL_NAMES_EXPRESSION = `top_n(${PREFIXES.tool}calls,${MAX_TOOL_NAMES},des)`;
