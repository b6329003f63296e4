import {
  CATALOG,
  expressionsOf,
  reportedShareExpression,
  metricsOf,
  seriesExpression,
  sumExpression,
  TOKEN_TYPES,
  TOOL_NAMES_EXPRESSION,
  type Family,
} from './catalog.js';

const AGENT_FAMILIES: Family[] = ['agent', 'runtime'];

/** Every expression that a widget can send, and no other. */
export function allowedExpressions(): Set<string> {
  // Every subset of the token types. The empty one stands for no filter.
  const typeChoices = Array.from({ length: 2 ** TOKEN_TYPES.length }, (_, bits) =>
    bits === 0 ? undefined : TOKEN_TYPES.filter((_type, index) => bits & (1 << index)),
  );
  const ofMetrics = CATALOG.flatMap((metric) =>
    (metric.group === 'tool' ? (['tool'] as const) : AGENT_FAMILIES).flatMap((family) =>
      typeChoices.flatMap((types) => expressionsOf(metric, family, types)),
    ),
  );
  const toolSums = metricsOf('tool').map((metric) => sumExpression(seriesExpression(metric, 'tool')));
  return new Set([...ofMetrics, ...toolSums, ...AGENT_FAMILIES.map(reportedShareExpression), TOOL_NAMES_EXPRESSION]);
}
