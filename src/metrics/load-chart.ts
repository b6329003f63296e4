import type { Ask, OapClient } from '../oap/client.js';
import type { Entity } from '../oap/queries.js';
import { findAgent, type Server } from '../oap/server.js';
import { planWindow, type BucketWindow } from '../time/buckets.js';
import { parseRange, type RangeInputs } from '../time/range.js';
import {
  divisorExpression,
  reportedShareExpression,
  seriesExpression,
  type Family,
  type Metric,
  type TokenType,
} from './metric.js';
import { chartSeries, frameRange, toPeriod, type Chart } from './chart.js';
import { comparableFrames, previousWindow } from './compare.js';
import { loadFrame, loadPaddedFrame } from './frame.js';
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

export function windowFor(inputs: MetricInputs, server: Server): BucketWindow {
  return planWindow(parseRange(inputs, server.nowMs), server, inputs.coldStage);
}

function subjectOf({ metric, service, instance, tool }: ChartQuery, server: Server): [Family, Entity] {
  const serviceName = findAgent(server, service ?? '').name;
  if (metric.group === 'tool') return ['tool', { serviceName, endpointName: tool }];
  return instance ? ['runtime', { serviceName, serviceInstanceName: instance }] : ['agent', { serviceName }];
}

/** Every question is asked in the same turn, so that all travel in one request. */
export function loadChart(client: OapClient, query: ChartQuery, ask: Ask): Promise<LoadedChart> {
  return client.withServer(ask, async (server) => {
    const { metric, types, compare } = query;
    const { nowMs } = server;
    const clockSkewMs = nowMs - Date.now();
    const window = windowFor(query, server);
    const [family, entity] = subjectOf(query, server);
    const expressions = [seriesExpression(metric, family, types), divisorExpression(metric, family) ?? []].flat();
    const earlier = compare ? previousWindow(window, nowMs) : undefined;

    const [frame, previous, reported] = await Promise.all([
      loadFrame(client, { expressions, entity, window }, ask),
      earlier && loadPaddedFrame(client, { expressions, entity, window: earlier }, ask),
      query.withReportedShare
        ? loadFrame(client, { expressions: [reportedShareExpression(family)], entity, window }, ask)
        : undefined,
    ]);

    const chart: Chart = {
      range: { ...frameRange(frame), bucket: window.bucket },
      timesMs: frame.edgesMs.slice(0, -1),
      series: chartSeries(metric, frame, types),
    };
    if (compare) {
      const frames = previous && comparableFrames(frame, previous, window, nowMs);
      const periods = frames?.map((period) => toPeriod(metric, period, types));
      chart.comparison = periods ? { current: periods[0], previous: periods[1] } : null;
    }
    const reportedShare = reported ? mean(addUp(reported.answers[0], reported.edgesMs.length - 1)) : null;
    return { chart, entity, window, nowMs, clockSkewMs, reportedShare };
  });
}
