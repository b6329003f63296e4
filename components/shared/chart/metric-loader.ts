import type { InputName } from '../../../src/inputs/names.js';
import { loadChart, type ChartQuery, type LoadedChart } from '../../../src/metrics/load-chart.js';
import { subjectOf } from '../../../src/metrics/metric.js';
import { checkName } from '../../../src/oap/known-names.js';
import { LoadController, type LoadOptions, type Run } from '../base/load-controller.js';
import type { Widget } from '../base/widget.js';
import { trackFreshness } from './freshness.js';

export interface MetricOptions extends Partial<Omit<LoadOptions<LoadedChart>, 'load'>> {
  /** What to load, or undefined while nothing is selected. Called as each load starts, and may throw. */
  query(): ChartQuery | undefined;
}

export const AGENT_INPUTS: readonly InputName[] = ['service', 'instance', 'from', 'to', 'timeZone', 'coldStage'];

/** A loader of one metric over the range, for an agent or a runtime unless `reads` says otherwise. */
export function metricLoader(host: Widget, options: MetricOptions): LoadController<LoadedChart> {
  return new LoadController<LoadedChart>(host, {
    reads: () => AGENT_INPUTS,
    isEmpty: ({ chart }) => chart.series.length === 0,
    ...options,
    ownInputs: () => [host.compare, options.ownInputs?.()],
    load: async (run) => {
      const query = options.query();
      return query && (await loadMetric(host, query, run));
    },
  });
}

async function loadMetric(host: Widget, query: ChartQuery, run: Run<LoadedChart>): Promise<LoadedChart> {
  const { client, service, instance, tool, from, to, zone: timeZone, coldStage, compare, prices } = host;
  const inputs = { service, instance, tool, from, to, timeZone, coldStage, compare, prices };
  const source = { endpoint: client.endpoint, subject: subjectOf(query.metric) };
  const loaded = await trackFreshness(host, source, run, () => loadChart(client, { ...inputs, ...query }, run));
  await checkName(client, loaded.entity, { isEmpty: loaded.chart.series.length === 0, coldStage }, run);
  return loaded;
}
