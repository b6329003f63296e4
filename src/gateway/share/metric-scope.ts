// What a metric widget asks OAP for, given its inputs.
import { parseSwitch } from '../../inputs/parse.js';
import {
  expressionsOf,
  metricOf,
  reportedShareExpression,
  seriesExpression,
  type TokenType,
} from '../../metrics/catalog.js';
import type { ChartQuery, MetricInputs } from '../../metrics/load-chart.js';
import { parseAgentListKind, parseAgentSort } from '../../metrics/rankings/agent-table.js';
import { picturedWidget } from '../../picture/widgets.js';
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

function chartSubject(tag: string, { metric, types }: ChartQuery, inputs: LinkInputs): Subject {
  if (metric.group === 'tool') return { expressions: expressionsOf(metric, 'tool'), tool: inputs.tool };
  const instance = inputs.instance || (metric.groupBy === 'runtime' ? EACH : undefined);
  const family = instance ? 'runtime' : 'agent';
  const reported = tag === 'cache-share-gauge' ? [reportedShareExpression(family)] : [];
  return { expressions: [...expressionsOf(metric, family, types), ...reported], instance, types };
}

function agentListSubject({ of, sort }: LinkInputs): Subject {
  const isOfRuntimes = parseAgentListKind(of) === 'runtimes';
  const metrics = [metricOf('tokens', 'type'), metricOf('agent', 'cost')];
  return {
    expressions: metrics.flatMap((metric) => expressionsOf(metric, isOfRuntimes ? 'runtime' : 'agent')),
    instance: isOfRuntimes ? EACH : undefined,
    alwaysCompares: parseAgentSort(sort) === 'change',
  };
}

function subjectOf(tag: string, inputs: LinkInputs): Subject {
  const { query } = picturedWidget(tag, (name) => inputs[name]);
  if (query) return chartSubject(tag, query, inputs);
  if (tag === 'agent-list') return agentListSubject(inputs);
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
