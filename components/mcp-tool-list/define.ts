import { register } from '../shared/register.js';
import { McpToolList } from './mcp-tool-list.js';

register('mcp-tool-list', McpToolList);

export { setFetch } from '../shared/inputs-element.js';
export { McpToolList };
