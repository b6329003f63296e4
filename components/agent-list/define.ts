// The element would fetch this on demand. Its own file is sure to need it, and so saves a round trip.
import '../shared/table/row-list.js';
import { register } from '../shared/base/register.js';
import { AgentList } from './agent-list.js';

register('agent-list', AgentList);

export { setFetch } from '../shared/base/inputs-element.js';
export { AgentList };
