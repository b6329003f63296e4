import { register } from '../shared/base/register.js';
import { McpToolChart } from './mcp-tool-chart.js';

register('mcp-tool-chart', McpToolChart);

export { setFetch } from '../shared/base/inputs-element.js';
export { McpToolChart };
