// The element would fetch this on demand. Its own file is sure to need it, and so saves a round trip.
import '../shared/table/row-list.js';
import { register } from '../shared/base/register.js';
import { McpToolList } from './mcp-tool-list.js';

register('mcp-tool-list', McpToolList);

export { setFetch } from '../shared/base/inputs-element.js';
export { McpToolList };
