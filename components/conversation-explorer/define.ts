import '../conversation-insights/define.js';
import '../conversation-list/define.js';
import '../conversation-timeline/define.js';
import '../conversation-transcript/define.js';
import '../evidence-panel/define.js';
import { register } from '../shared/base/register.js';
import './controls.js';
import { ConversationExplorer } from './conversation-explorer.js';

register('conversation-explorer', ConversationExplorer);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationExplorer };
