import '../agent-list/define.js';
import '../agent-metric-chart/define.js';
import '../agent-stat/define.js';
import '../agent-tokens-chart/define.js';
import '../cache-share-gauge/define.js';
import '../conversation-list/define.js';
import '../mcp-tool-chart/define.js';
import '../mcp-tool-list/define.js';
import '../oap-controls/define.js';
import { register } from '../shared/base/register.js';
import { AgentDashboard } from './agent-dashboard.js';

register('agent-dashboard', AgentDashboard);

export { setFetch } from '../shared/base/inputs-element.js';
export { AgentDashboard };
