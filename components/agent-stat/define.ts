import { register } from '../shared/base/register.js';
import { AgentStat } from './agent-stat.js';

register('agent-stat', AgentStat);

export { setFetch } from '../shared/base/inputs-element.js';
export { AgentStat };
