import type { Phrase } from '../locale.js';

export const TOKEN_TYPES = ['input', 'output', 'cacheRead', 'cacheCreation'] as const;
export type TokenType = (typeof TOKEN_TYPES)[number];

export type Unit = 'tokens' | 'count' | 'percent' | 'usd' | 'seconds' | 'milliseconds';

/** Which entity a metric is read for. It decides the prefix of the name in OAP. */
export type Family = 'agent' | 'runtime' | 'tool';

const PREFIXES: Record<Family, string> = {
  agent: 'meter_ai_agent_',
  runtime: 'meter_ai_agent_instance_',
  tool: 'meter_ai_agent_mcp_',
};

export interface Metric {
  /** The element that offers it, under `keyword`. */
  group: 'tokens' | 'agent' | 'tool';
  keyword: string;
  title: Phrase;
  /** The name in OAP, after the family's prefix. */
  stored: string;
  /** The label whose values are the series. */
  label?: string;
  /** Also labelled by token type, which OAP adds up or narrows. */
  typed?: true;
  /** A ratio: the name of the metric to divide by, or the token-weighted cache share. */
  per?: string;
  /** Stored units in one shown unit. */
  scale?: number;
  unit: Unit;
  bars?: true;
  /** Sent only by Claude Code's own OpenTelemetry exporter. */
  exporter?: true;
}

/** As `per`: cache reads over all that the model read. */
export const TOKENS_READ = 'tokens read';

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

/**
 * The expression for a metric's stored series. It never divides, since OAP keeps only three decimals, and holds no
 * outside text, since expressions have no escaping.
 */
export function seriesExpression(metric: Metric, family: Family, types?: readonly TokenType[]): string {
  const name = PREFIXES[family] + metric.stored;
  if (!metric.typed) return name;
  const filter = types ? `{type='${TOKEN_TYPES.filter((type) => types.includes(type)).join()}'}` : '';
  return `aggregate_labels(${name}${filter}, sum(${metric.label}))`;
}

/** The expression that a ratio divides by, where it needs a second one. */
export function divisorExpression({ per }: Metric, family: Family): string | undefined {
  return per && per !== TOKENS_READ ? PREFIXES[family] + per : undefined;
}

/** OAP's own cache share: an unweighted average of the batches that it received. */
export function reportedShareExpression(family: Family): string {
  return `${PREFIXES[family]}cache_read_share`;
}

/** A reply of exactly this many names may lack some. */
export const MAX_TOOL_NAMES = 2000;

/** Finds the MCP tools called in a range. Only its names are of use: `top_n` averages. */
export const TOOL_NAMES_EXPRESSION = `top_n(${PREFIXES.tool}calls,${MAX_TOOL_NAMES},des)`;
