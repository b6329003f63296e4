import { register } from '../shared/base/register.js';
import { AgentList } from './agent-list.js';

register('agent-list', AgentList);

export { setFetch } from '../shared/base/inputs-element.js';
export { AgentList };
