import type { Phrase } from '../text/locale.js';

export const TOKEN_TYPES = ['input', 'output', 'cacheRead', 'cacheCreation'] as const;
export type TokenType = (typeof TOKEN_TYPES)[number];

export type Unit = 'tokens' | 'count' | 'percent' | 'usd' | 'seconds' | 'milliseconds';

/** Which entity a metric is read for. It decides the prefix of the name in OAP. */
export type Family = 'agent' | 'runtime' | 'tool';

export const PREFIXES: Record<Family, string> = {
  agent: 'meter_ai_agent_',
  runtime: 'meter_ai_agent_instance_',
  tool: 'meter_ai_agent_mcp_',
};

export interface Metric {
  /** Which element shows it: `agent-tokens-chart`, `agent-metric-chart` (`cost` under its `by`) or `mcp-tool-chart`. */
  group: 'tokens' | 'agent' | 'cost' | 'tool';
  /** The attribute value that picks it in that element. */
  keyword: string;
  title: Phrase;
  /** The name in OAP, after the family's prefix. */
  oapName: string;
  /** The label whose values are the series. */
  label?: string;
  /** The series are runtimes or agents, each with its labels added up. */
  groupBy?: 'runtime' | 'agent';
  /** It has a token type label besides `label`. OAP is asked to add up the types, or only those in `types`. */
  hasTypeLabel?: true;
  /** Makes it a ratio: the `oapName` of the metric to divide by, or `TOKENS_READ`. */
  dividedBy?: string;
  /** OAP stores whole numbers, such as milliseconds. This many of them make one `unit`. */
  storedPerUnit?: number;
  unit: Unit;
  /** Drawn as stacked bars rather than lines. Only for amounts that add up, over series and over time. */
  bars?: true;
  /** Sent only by Claude Code's own OpenTelemetry exporter. */
  needsExporter?: true;
}

/** As `dividedBy`, it makes the cache share: cache reads divided by all tokens that the model read. */
export const TOKENS_READ = 'tokens read';

/** It stands outside the catalog's file, so that the gauge loads no other metric. */
export const CACHE_SHARE: Metric = {
  group: 'agent',
  keyword: 'cache-share',
  oapName: 'tokens_by_type',
  label: 'type',
  dividedBy: TOKENS_READ,
  unit: 'percent',
  title: ({ msg }) => msg('Cache share'),
};

/** The name of the series that joins all runtimes or agents but the greatest. */
export const REST = '(others)';

/** What a metric counts. Two widgets with the same subject should show totals that agree. */
export function subjectOf({ group, oapName, needsExporter, unit }: Metric): string {
  if (needsExporter || unit === 'usd') return oapName;
  return group === 'tool' ? 'tool calls' : 'tokens';
}

/**
 * The expression that reads a metric. Ratios are divided here and not in OAP, which keeps only three decimals. No text
 * from outside goes into an expression, since the language has no escaping.
 */
export function seriesExpression(metric: Metric, family: Family, types?: readonly TokenType[]): string {
  const name = PREFIXES[family] + metric.oapName;
  if (!metric.hasTypeLabel) return name;
  const filter = types ? `{type='${TOKEN_TYPES.filter((type) => types.includes(type)).join()}'}` : '';
  return `aggregate_labels(${name}${filter}, sum(${metric.label}))`;
}

/** Adds up an expression's buckets, for each label. */
export const sumExpression = (expression: string) => `sum(${expression})`;

/** All that a metric needs: its own expression, then the divisor of a ratio, or the tokens to estimate a cost from. */
export function expressionsOf(metric: Metric, family: Family, types?: readonly TokenType[]): string[] {
  const second = metric.unit === 'usd' ? 'tokens_by_model' : metric.dividedBy !== TOKENS_READ && metric.dividedBy;
  return [seriesExpression(metric, family, types), ...(second ? [PREFIXES[family] + second] : [])];
}

/** OAP's own cache share: an unweighted average of the batches that it received. */
export function reportedShareExpression(family: Family): string {
  return `${PREFIXES[family]}cache_read_share`;
}
