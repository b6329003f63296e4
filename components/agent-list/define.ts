import { register } from '../shared/register.js';
import { AgentList } from './agent-list.js';

register('agent-list', AgentList);

export { setFetch } from '../shared/inputs-element.js';
export { AgentList };
