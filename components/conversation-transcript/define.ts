import { register } from '../shared/register.js';
import { ConversationTranscript } from './conversation-transcript.js';

register('conversation-transcript', ConversationTranscript);

export { setFetch } from '../shared/inputs-element.js';
export { ConversationTranscript };
