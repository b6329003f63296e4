import { register } from '../shared/base/register.js';
import { ConversationList } from './conversation-list.js';

register('conversation-list', ConversationList);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationList };
