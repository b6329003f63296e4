import { register } from '../shared/base/register.js';
import { ConversationTimeline } from './conversation-timeline.js';

register('conversation-timeline', ConversationTimeline);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationTimeline };
