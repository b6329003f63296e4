import { register } from '../shared/register.js';
import { ConversationTimeline } from './conversation-timeline.js';

register('conversation-timeline', ConversationTimeline);

export { setFetch } from '../shared/inputs-element.js';
export { ConversationTimeline };
