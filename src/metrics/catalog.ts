import { PREFIXES, TOKENS_READ, type Metric } from './metric.js';

export * from './metric.js';

const exporter = true;
const bars = true;
const typed = true;

// prettier-ignore
export const CATALOG: readonly Metric[] = [
  { group: 'tokens', keyword: 'type', stored: 'tokens_by_type', label: 'type', unit: 'tokens', title: ({ msg }) => msg('Tokens by type') },
  { group: 'tokens', keyword: 'source', stored: 'tokens_by_source', label: 'query_source', typed, unit: 'tokens', title: ({ msg }) => msg('Tokens by source') },
  { group: 'tokens', keyword: 'model', stored: 'tokens_by_model', label: 'model', typed, unit: 'tokens', title: ({ msg }) => msg('Tokens by model') },
  { group: 'agent', keyword: 'cache-share', stored: 'tokens_by_type', label: 'type', per: TOKENS_READ, unit: 'percent', title: ({ msg }) => msg('Cache share') },
  { group: 'agent', keyword: 'cost', stored: 'cost_by_model', label: 'model', scale: 1e6, unit: 'usd', exporter, title: ({ msg }) => msg('Cost by model') },
  { group: 'agent', keyword: 'active-time', stored: 'active_time', label: 'type', scale: 1000, unit: 'seconds', exporter, title: ({ msg }) => msg('Active time') },
  { group: 'agent', keyword: 'sessions', stored: 'sessions', unit: 'count', bars, exporter, title: ({ msg }) => msg('Sessions started') },
  { group: 'agent', keyword: 'lines-of-code', stored: 'lines_of_code', label: 'type', unit: 'count', bars, exporter, title: ({ msg }) => msg('Lines of code') },
  { group: 'agent', keyword: 'commits', stored: 'commits', unit: 'count', bars, exporter, title: ({ msg }) => msg('Commits') },
  { group: 'agent', keyword: 'pull-requests', stored: 'pull_requests', unit: 'count', bars, exporter, title: ({ msg }) => msg('Pull requests') },
  { group: 'agent', keyword: 'edit-decisions', stored: 'edit_decisions', label: 'decision', unit: 'count', bars, exporter, title: ({ msg }) => msg('Edit decisions') },
  { group: 'tool', keyword: 'calls', stored: 'calls', unit: 'count', bars, title: ({ msg }) => msg('MCP calls') },
  { group: 'tool', keyword: 'outcomes', stored: 'calls_by_outcome', label: 'outcome', unit: 'count', bars, title: ({ msg }) => msg('MCP calls by outcome') },
  { group: 'tool', keyword: 'average-time', stored: 'duration', per: 'calls', unit: 'milliseconds', title: ({ msg }) => msg('Average time per MCP call') },
  { group: 'tool', keyword: 'time', stored: 'duration', unit: 'milliseconds', title: ({ msg }) => msg('Time in MCP calls') },
];

/** An element's metrics. The first is its default. */
export function metricsOf(group: Metric['group']): Metric[] {
  return CATALOG.filter((metric) => metric.group === group);
}

export function metricOf(group: Metric['group'], keyword: string): Metric {
  return metricsOf(group).find((metric) => metric.keyword === keyword)!;
}

/** A reply of exactly this many names may lack some. */
export const MAX_TOOL_NAMES = 2000;

/** Finds the MCP tools called in a range. Only its names are of use: `top_n` averages. */
export const TOOL_NAMES_EXPRESSION = `top_n(${PREFIXES.tool}calls,${MAX_TOOL_NAMES},des)`;
