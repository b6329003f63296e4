import type { Cell } from '../text/csv.js';
import type { Entity } from '../oap/queries.js';
import type { TokenType, Unit } from './catalog.js';
import { bucketRange, type Chart, type ChartSeries } from './chart.js';

/**
 * The rows of a chart's CSV file: unrounded values, times in UTC, and labels as OAP sends them. The last columns name
 * the agent, runtime or tool.
 */
export function chartRows(chart: Chart, unit: Unit, entity: Entity, types?: readonly TokenType[]): Cell[][] {
  const { serviceName: agent, serviceInstanceName: runtime, endpointName: tool } = entity;
  const subject = Object.entries({ agent, runtime, tool, types: types?.join() }).filter(([, value]) => value);
  const headingOf = ({ name, estimated, isLowerBound }: ChartSeries) =>
    `${name} (${[unit, estimated && 'estimated', isLowerBound && 'lower bound'].filter(Boolean).join(', ')})`;
  const buckets = chart.timesMs.map((_, index) => {
    const { fromMs, toMs } = bucketRange(chart, index);
    return [
      new Date(fromMs).toISOString(),
      new Date(toMs).toISOString(),
      ...chart.series.map(({ values }) => values[index]),
      ...subject.map(([, value]) => value ?? null),
    ];
  });
  return [['from', 'to', ...chart.series.map(headingOf), ...subject.map(([key]) => key)], ...buckets];
}
