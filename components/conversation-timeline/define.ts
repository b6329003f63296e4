// The element would fetch these two on demand. Its own file is sure to need them, and so saves a round trip.
import '../shared/conversation/reader-code.js';
import './view.js';
import { register } from '../shared/base/register.js';
import { ConversationTimeline } from './conversation-timeline.js';

register('conversation-timeline', ConversationTimeline);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationTimeline };
