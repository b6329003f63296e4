import { bucketsOf, spanOf, type Duration } from '../duration.js';
import { memberId, serviceId } from '../ids.js';
import { checkIndexNames } from '../index-names.js';
import { DAY_MS } from '../server-zone.js';
import type { ServerState } from '../server-state.js';
import {
  ExpressionError,
  parseExpression,
  type Aggregate,
  type Expression,
  type LabelFilter,
  type Operator,
} from './mqe-parser.js';
import { RULES, type Rule } from './rules.js';
import type { Entity, Label } from './store.js';

export interface ExpressionQuery {
  expression: string;
  entity: {
    serviceName?: string | null;
    normal?: boolean | null;
    serviceInstanceName?: string | null;
    endpointName?: string | null;
  };
  duration: Duration;
}

interface Point {
  id: string | null;
  value: number | null;
  owner?: object;
}

interface Series {
  labels: Label[];
  points: Point[];
}

interface Result {
  type: 'UNKNOWN' | 'SINGLE_VALUE' | 'TIME_SERIES_VALUES' | 'SORTED_LIST';
  series: Series[];
  isLabeled?: boolean;
  error?: string;
}

const add = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

const AGGREGATES: Record<Aggregate, (values: number[]) => number> = {
  sum: add,
  avg: (values) => add(values) / values.length,
  count: (values) => values.length,
  min: (values) => Math.min(...values),
  max: (values) => Math.max(...values),
};

const OPERATORS: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
};

const DECIMAL = new Intl.NumberFormat('en', { useGrouping: false, roundingMode: 'halfEven' });
// Java rounds the exact binary value. Intl rounds the shortest decimal form instead, unless it is given all the digits.
const numberText = (value: number) =>
  Number.isSafeInteger(value) ? String(value) : DECIMAL.format(value.toFixed(60) as `${number}`);

const labelText = (labels: Label[]) => `{${labels.map(({ key, value }) => `${key}=${value}`).join()}}`;
const reported = (points: Point[]) => points.map(({ value }) => value).filter((value) => value !== null);
const single = (value: number | null): Point[] => [{ id: null, value }];

function ruleOf(name: string, server: ServerState): Rule {
  const rule = server.isAtLeast('11.1') ? RULES.get(name) : undefined;
  if (!rule) throw new ExpressionError(`Metric: [${name}] does not exist.`);
  const failure = server.metricErrors.get(name);
  if (failure !== undefined) throw new ExpressionError(failure);
  return rule;
}

/** Tells the buckets that storage still holds from those that have expired, which read as idle. */
function retained({ step, coldStage }: Duration, { retention, now, zone }: ServerState): (wallMs: number) => boolean {
  const [hotDays, coldDays] = {
    SECOND: [0, -1],
    MINUTE: [retention.minute, retention.coldMinute],
    HOUR: [retention.hour, retention.coldHour],
    DAY: [retention.day, retention.coldDay],
  }[step];
  const hotFromMs = zone.wallMs(now()) - hotDays * DAY_MS;
  if (coldStage && coldDays > 0) return (wallMs) => wallMs < hotFromMs && wallMs >= hotFromMs - coldDays * DAY_MS;
  const oldestMs = step === 'DAY' ? Math.floor(hotFromMs / DAY_MS) * DAY_MS : hotFromMs;
  return (wallMs) => wallMs >= oldestMs;
}

function readSeries(rule: Rule, filters: LabelFilter[], query: ExpressionQuery, server: ServerState): Result {
  const { serviceName, normal, serviceInstanceName, endpointName } = query.entity;
  const name = { Service: serviceName, ServiceInstance: serviceInstanceName, Endpoint: endpointName }[rule.scope];
  const isLabeled = rule.labelKeys.length > 0;
  const buckets = bucketsOf(query.duration, server.zone);
  if (serviceName == null || normal == null || name == null) {
    return { type: isLabeled ? 'TIME_SERIES_VALUES' : 'UNKNOWN', series: [], isLabeled };
  }

  const isRetained = retained(query.duration, server);
  const pointsOf = (valueByWallMs?: Map<number, number>) =>
    buckets.map(({ wallMs, startMs }) => ({
      id: String(startMs),
      value: isRetained(wallMs) ? (valueByWallMs?.get(wallMs) ?? null) : null,
    }));
  const entity = normal ? server.store.find(rule.scope, serviceName, name) : undefined;
  const stored = entity?.series(rule, query.duration.step) ?? [];
  if (!isLabeled) {
    return { type: 'TIME_SERIES_VALUES', series: [{ labels: [], points: pointsOf(stored[0]?.valueByWallMs) }] };
  }

  const series = stored
    .filter(({ labels }) =>
      filters.every(([wanted, values]) => labels.some(({ key, value }) => key === wanted && values.includes(value))),
    )
    .map(({ labels, valueByWallMs }) => ({ labels, points: pointsOf(valueByWallMs) }))
    .filter(({ points }) => points.some(({ value }) => value !== null))
    .sort((a, b) => (labelText(a.labels) < labelText(b.labels) ? -1 : 1));
  return { type: 'TIME_SERIES_VALUES', series, isLabeled };
}

function ownerOf({ service, name }: Entity, { scope }: Rule): object {
  return {
    scope,
    serviceID: serviceId(service),
    serviceName: service,
    normal: true,
    ...(scope === 'ServiceInstance' && { serviceInstanceID: memberId(service, name), serviceInstanceName: name }),
    ...(scope === 'Endpoint' && { endpointID: memberId(service, name), endpointName: name }),
  };
}

/** Ranks by the average of the buckets that have data, as a whole number: never by the total. */
function rank(top: Extract<Expression, { kind: 'top' }>, query: ExpressionQuery, server: ServerState): Result {
  const rule = ruleOf(top.name, server);
  if (rule.labelKeys.length > 0) {
    throw new ExpressionError(`Metric: [${top.name}] is labeled value, does not support top_n query.`);
  }
  checkIndexNames('sw_metrics-all', query.duration, server.zone);
  const { serviceName, normal } = query.entity;
  const { fromMs, toMs } = spanOf(query.duration, server.zone);
  const [fromWallMs, toWallMs] = [server.zone.wallMs(fromMs), server.zone.wallMs(toMs)];
  const isRetained = retained(query.duration, server);
  const services = serviceName ? (normal ? [serviceName] : []) : server.store.services;

  const points = services
    .flatMap((service) => server.store.list(rule.scope, service))
    .flatMap((entity) => {
      const values = [...(entity.series(rule, query.duration.step)[0]?.valueByWallMs ?? [])]
        .filter(([wallMs]) => wallMs >= fromWallMs && wallMs < toWallMs && isRetained(wallMs))
        .map(([, value]) => value);
      if (values.length === 0) return [];
      const id = serviceName || rule.scope === 'Service' ? entity.name : `${entity.service} - ${entity.name}`;
      const value = Math.round(AGGREGATES.avg(values));
      // SQL storage reads the average into 32 bits, and the failure takes the whole request with it.
      if (value >= 2 ** 31) throw new Error(`Numeric value out of range: "${value}"`);
      return { id, value, owner: ownerOf(entity, rule) };
    })
    .sort((a, b) => (top.descending ? b.value - a.value : a.value - b.value));
  return { type: 'SORTED_LIST', series: [{ labels: [], points: points.slice(0, top.count) }] };
}

function overTime({ series, isLabeled }: Result, aggregate: Aggregate): Result {
  const collapsed = series.map(({ labels, points }) => {
    const values = reported(points);
    const hasValue = values.length > 0 || aggregate === 'sum' || aggregate === 'count';
    return { labels, points: single(hasValue ? AGGREGATES[aggregate](values) : null) };
  });
  return { type: 'SINGLE_VALUE', series: collapsed, isLabeled };
}

function overLabels(result: Result, { aggregate, keep, text }: Extract<Expression, { kind: 'over-labels' }>): Result {
  if (result.series.length === 0) return result;
  if (!result.isLabeled) return { ...result, error: `The result of expression [${text}] is not a labeled result.` };
  const groups = new Map<string, Series[]>();
  for (const { labels, points } of result.series) {
    const kept = labels.filter(({ key }) => keep.includes(key));
    groups.set(labelText(kept), [...(groups.get(labelText(kept)) ?? []), { labels: kept, points }]);
  }
  const series = [...groups.values()].map((members) => ({
    labels: members[0].labels,
    points: members[0].points.map(({ id }, index) => {
      const values = reported(members.map(({ points }) => points[index]));
      return { id, value: values.length > 0 ? AGGREGATES[aggregate](values) : null };
    }),
  }));
  return { ...result, series };
}

function combine(left: Result, right: Result, operator: Operator): Result {
  const type = left.type === 'SINGLE_VALUE' ? right.type : left.type;
  const pairs = left.series.flatMap((a) =>
    right.series
      .filter((b) => !left.isLabeled || !right.isLabeled || labelText(a.labels) === labelText(b.labels))
      .map((b) => [a, b]),
  );
  const series = pairs.map(([a, b]) => ({
    labels: left.isLabeled ? a.labels : b.labels,
    points: (left.type === 'SINGLE_VALUE' ? b : a).points.map((point, index) => {
      const [x, y] = [a, b].map(({ points }) => (points[index] ?? points[0]).value);
      return { ...point, value: x === null || y === null ? null : OPERATORS[operator](x, y) };
    }),
  }));
  return { type, series, isLabeled: left.isLabeled || right.isLabeled };
}

function evaluate(expression: Expression, query: ExpressionQuery, server: ServerState): Result {
  const inner = (part: Expression) => evaluate(part, query, server);
  switch (expression.kind) {
    case 'number':
      return { type: 'SINGLE_VALUE', series: [{ labels: [], points: single(expression.value) }] };
    case 'metric':
      return readSeries(ruleOf(expression.name, server), expression.filters, query, server);
    case 'top':
      return rank(expression, query, server);
    case 'over-time':
      return overTime(inner(expression.of), expression.aggregate);
    case 'over-labels':
      return overLabels(inner(expression.of), expression);
    case 'arithmetic':
      return combine(inner(expression.left), inner(expression.right), expression.operator);
  }
}

/** Answers `execExpression`. A bad duration throws; any other failure is the result's `error`. */
export function execExpression(query: ExpressionQuery, server: ServerState): object {
  try {
    const { type, series, error } = evaluate(parseExpression(query.expression), query, server);
    const results = series.map(({ labels, points }) => ({
      metric: { labels },
      values: points.map(({ id, owner, value }) => ({ id, owner, value: value === null ? null : numberText(value) })),
    }));
    return { type, results, error };
  } catch (failure) {
    if (failure instanceof ExpressionError) return { type: 'UNKNOWN', results: [], error: failure.message };
    throw failure;
  }
}
