import { register } from '../shared/register.js';
import { AgentTokensChart } from './agent-tokens-chart.js';

register('agent-tokens-chart', AgentTokensChart);

export { setFetch } from '../shared/inputs-element.js';
export { AgentTokensChart };
