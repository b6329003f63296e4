import type { Demand, OapClient } from '../oap/client.js';
import type { Entity } from '../oap/queries.js';
import { findAgent, type ServerFacts } from '../oap/server.js';
import { planWindow, type BucketWindow } from '../time/buckets.js';
import { calendarShift, parseRange, type RangeInputs } from '../time/range.js';
import {
  divisorExpression,
  reportedShareExpression,
  seriesExpression,
  type Family,
  type Metric,
  type TokenType,
} from './metric.js';
import { chartSeries, frameRange, toPeriod, withComparison, type Chart, type Comparison } from './chart.js';
import { comparableFrames, planComparison } from './compare.js';
import { loadFrame, loadPaddedFrame, type FrameQuery } from './data-frame.js';
import { addUp, mean } from './series.js';

/** The inputs that say what to read. Empty text is the same as none. */
export interface MetricInputs extends RangeInputs {
  service?: string;
  instance?: string;
  tool?: string;
  coldStage?: boolean;
}

export interface ChartQuery extends MetricInputs {
  metric: Metric;
  /** Narrows a token metric. */
  types?: readonly TokenType[];
  compare?: boolean;
  /** Also read OAP's own cache share. */
  withReportedShare?: boolean;
}

export interface LoadedChart {
  chart: Chart;
  entity: Entity;
  window: BucketWindow;
  /** The present by OAP's clock. */
  nowMs: number;
  /** OAP's clock minus the browser's. */
  clockSkewMs: number;
  /** The mean of OAP's own cache share, where it was asked for and reported. */
  reportedShare: number | null;
}

export function windowFor(inputs: MetricInputs, server: ServerFacts): BucketWindow {
  return planWindow(parseRange(inputs, server.nowMs), server, inputs.coldStage);
}

function entityOf({ metric, service, instance, tool }: ChartQuery, server: ServerFacts): [Family, Entity] {
  const serviceName = findAgent(server, service ?? '').name;
  if (metric.group === 'tool') return ['tool', { serviceName, endpointName: tool }];
  return instance ? ['runtime', { serviceName, serviceInstanceName: instance }] : ['agent', { serviceName }];
}

async function loadComparison(
  client: OapClient,
  query: ChartQuery,
  frameQuery: FrameQuery,
  demand: Demand,
): Promise<Comparison | null> {
  const { window } = frameQuery;
  const plan = planComparison(window, calendarShift(query, window.wanted, window.nowMs));
  if (!plan) return null;
  // If the buckets are the chart's own, the first query equals the chart's, and the client sends it only once.
  const frames = await Promise.all([
    loadFrame(client, { ...frameQuery, window: plan.current }, demand),
    loadPaddedFrame(client, { ...frameQuery, window: plan.previous }, demand),
  ]);
  const periods = comparableFrames(...frames, plan)?.map((frame) => toPeriod(query.metric, frame, query.types));
  return periods ? { current: periods[0], previous: periods[1], bucket: plan.current.bucket } : null;
}

/** Loads all that a chart shows. Its queries are started together, so that they are batched into one request. */
export function loadChart(client: OapClient, query: ChartQuery, demand: Demand): Promise<LoadedChart> {
  return client.withServer(demand, async (server) => {
    const { metric, types, compare } = query;
    const { nowMs } = server;
    const clockSkewMs = nowMs - Date.now();
    const window = windowFor(query, server);
    const [family, entity] = entityOf(query, server);
    const expressions = [seriesExpression(metric, family, types), divisorExpression(metric, family) ?? []].flat();
    const frameQuery = { expressions, entity, window };

    const [frame, comparison, reported] = await Promise.all([
      loadFrame(client, frameQuery, demand),
      compare ? loadComparison(client, query, frameQuery, demand) : undefined,
      query.withReportedShare
        ? loadFrame(client, { expressions: [reportedShareExpression(family)], entity, window }, demand)
        : undefined,
    ]);

    const chart: Chart = {
      range: { ...frameRange(frame), bucket: window.bucket },
      timesMs: frame.edgesMs.slice(0, -1),
      series: chartSeries(metric, frame, types),
    };
    const reportedShare = reported ? mean(addUp(reported.answers[0], reported.edgesMs.length - 1)) : null;
    return {
      chart: comparison === undefined ? chart : withComparison(chart, comparison),
      entity,
      window,
      nowMs,
      clockSkewMs,
      reportedShare,
    };
  });
}
