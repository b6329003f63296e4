// What a metric widget asks OAP for, given its inputs.
import { parseKeyword, parseSwitch } from '../../inputs/parse.js';
import {
  CACHE_SHARE,
  expressionsOf,
  metricOf,
  reportedShareExpression,
  seriesExpression,
  type TokenType,
} from '../../metrics/catalog.js';
import { chooseAgentMetric, chooseMetric } from '../../metrics/choose-metric.js';
import type { ChartQuery, MetricInputs } from '../../metrics/load-chart.js';
import { statMetric } from '../../metrics/stat.js';
import { parseTokenTypes } from '../../metrics/token-types.js';
import { parseRange } from '../../time/range.js';
import type { LinkInputs } from './token.js';

/** The widget shows each runtime, or each tool, of its agents. */
export const EACH = Symbol('each');

export interface MetricScope {
  range: MetricInputs;
  /** Those that give a value for each bucket. */
  expressions: string[];
  /** Undefined if the widget shows none. */
  instance?: string | typeof EACH;
  tool?: string | typeof EACH;
  types?: readonly TokenType[];
}

type Subject = Omit<MetricScope, 'range'> & { alwaysCompares?: boolean };

function chartQueryOf(tag: string, { metric, by, types = '' }: LinkInputs): ChartQuery {
  if (tag === 'agent-tokens-chart') return { metric: chooseMetric('tokens', 'by', by), types: parseTokenTypes(types) };
  if (tag === 'agent-metric-chart') return { metric: chooseAgentMetric(metric, by) };
  if (tag === 'agent-stat') return { metric: statMetric(metric) };
  if (tag === 'mcp-tool-chart') return { metric: chooseMetric('tool', 'metric', metric) };
  return { metric: CACHE_SHARE, withReportedShare: true };
}

function chartSubject(tag: string, inputs: LinkInputs): Subject {
  const { metric, types, withReportedShare } = chartQueryOf(tag, inputs);
  if (metric.group === 'tool') return { expressions: expressionsOf(metric, 'tool'), tool: inputs.tool };
  const instance = inputs.instance || (metric.groupBy === 'runtime' ? EACH : undefined);
  const family = instance ? 'runtime' : 'agent';
  const reported = withReportedShare ? [reportedShareExpression(family)] : [];
  return { expressions: [...expressionsOf(metric, family, types), ...reported], instance, types };
}

function agentListSubject({ of, sort }: LinkInputs): Subject {
  const isOfRuntimes = parseKeyword('of', of, ['agents', 'runtimes']) === 'runtimes';
  const metrics = [metricOf('tokens', 'type'), metricOf('agent', 'cost')];
  return {
    expressions: metrics.flatMap((metric) => expressionsOf(metric, isOfRuntimes ? 'runtime' : 'agent')),
    instance: isOfRuntimes ? EACH : undefined,
    alwaysCompares: parseKeyword('sort', sort, ['tokens', 'cost', 'change']) === 'change',
  };
}

function subjectOf(tag: string, inputs: LinkInputs): Subject {
  if (tag === 'agent-list') return agentListSubject(inputs);
  if (tag !== 'mcp-tool-list') return chartSubject(tag, inputs);
  const expressions = ['calls', 'outcomes', 'time'].map((each) => seriesExpression(metricOf('tool', each), 'tool'));
  return { expressions, tool: EACH };
}

/** Throws a `WidgetError` for an input that cannot be read. */
export function metricScopeOf(tag: string, inputs: LinkInputs, timeZone: string): MetricScope {
  const { alwaysCompares = false, ...subject } = subjectOf(tag, inputs);
  const { from, to } = inputs;
  const compare = alwaysCompares || parseSwitch(inputs.compare);
  const range = { from, to, timeZone, compare, coldStage: parseSwitch(inputs['cold-stage']) };
  parseRange(range, Date.now());
  return { ...subject, range };
}
