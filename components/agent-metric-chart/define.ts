import { register } from '../shared/register.js';
import { AgentMetricChart } from './agent-metric-chart.js';

register('agent-metric-chart', AgentMetricChart);

export { setFetch } from '../shared/inputs-element.js';
export { AgentMetricChart };
