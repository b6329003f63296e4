import { register } from '../shared/register.js';
import { ConversationList } from './conversation-list.js';

register('conversation-list', ConversationList);

export { setFetch } from '../shared/inputs-element.js';
export { ConversationList };
