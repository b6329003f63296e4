import { register } from '../shared/register.js';
import { ConversationInsights } from './conversation-insights.js';

register('conversation-insights', ConversationInsights);

export { setFetch } from '../shared/inputs-element.js';
export { ConversationInsights };
