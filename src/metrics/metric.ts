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

/** What a metric counts. Metrics that count the same can be checked against each other. */
export function subjectOf({ group, stored, exporter }: Metric): string {
  if (exporter) return stored;
  return group === 'tool' ? 'tool calls' : 'tokens';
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

/** Adds up an expression's buckets, for each label. */
export const sumExpression = (expression: string) => `sum(${expression})`;

/** The expression that a ratio divides by, where it needs a second one. */
export function divisorExpression({ per }: Metric, family: Family): string | undefined {
  return per && per !== TOKENS_READ ? PREFIXES[family] + per : undefined;
}

/** OAP's own cache share: an unweighted average of the batches that it received. */
export function reportedShareExpression(family: Family): string {
  return `${PREFIXES[family]}cache_read_share`;
}
