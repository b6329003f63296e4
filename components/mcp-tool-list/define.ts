import { register } from '../shared/base/register.js';
import { McpToolList } from './mcp-tool-list.js';

register('mcp-tool-list', McpToolList);

export { setFetch } from '../shared/base/inputs-element.js';
export { McpToolList };
