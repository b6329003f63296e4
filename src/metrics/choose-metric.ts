import { parseKeyword } from '../inputs/parse.js';
import { metricOf, metricsOf, type Metric } from './catalog.js';

type Typed = string | null | undefined;

/** The metric of a group that an attribute names. Throws if it names none. */
export function chooseMetric(group: Metric['group'], attribute: string, value: Typed): Metric {
  const keywords = metricsOf(group).map(({ keyword }) => keyword);
  return metricOf(group, parseKeyword(attribute, value, keywords));
}

/** Reads the `metric` and `by` of `agent-metric-chart`. */
export function chooseAgentMetric(keyword: Typed, by: Typed): Metric {
  const metric = chooseMetric('agent', 'metric', keyword);
  if (metric.unit !== 'usd') return metric;
  const grouping = parseKeyword('by', by, ['model', 'runtime', 'agent']);
  return grouping === 'model' ? metric : metricOf('cost', grouping);
}
