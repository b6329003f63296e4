import { register } from '../shared/base/register.js';
import { AgentTokensChart } from './agent-tokens-chart.js';

register('agent-tokens-chart', AgentTokensChart);

export { setFetch } from '../shared/base/inputs-element.js';
export { AgentTokensChart };
