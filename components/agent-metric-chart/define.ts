import { register } from '../shared/base/register.js';
import { AgentMetricChart } from './agent-metric-chart.js';

register('agent-metric-chart', AgentMetricChart);

export { setFetch } from '../shared/base/inputs-element.js';
export { AgentMetricChart };
