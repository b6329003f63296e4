import { register } from '../shared/register.js';
import { McpToolChart } from './mcp-tool-chart.js';

register('mcp-tool-chart', McpToolChart);

export { setFetch } from '../shared/inputs-element.js';
export { McpToolChart };
