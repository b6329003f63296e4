import { register } from '../shared/base/register.js';
import { ConversationTranscript } from './conversation-transcript.js';

register('conversation-transcript', ConversationTranscript);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationTranscript };
