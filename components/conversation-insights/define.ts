import { register } from '../shared/base/register.js';
import { ConversationInsights } from './conversation-insights.js';

register('conversation-insights', ConversationInsights);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationInsights };
