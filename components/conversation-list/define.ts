// The element would fetch this on demand. Its own file is sure to need it, and so saves a round trip.
import './rows-view.js';
import { register } from '../shared/base/register.js';
import { ConversationList } from './conversation-list.js';

register('conversation-list', ConversationList);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationList };
