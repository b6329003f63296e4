// The element would fetch these three on demand. Its own file is sure to need them, and so saves a round trip.
import '../shared/conversation/reader-code.js';
import './view.js';
import '../../src/conversation/search/shared-search.js';
import { register } from '../shared/base/register.js';
import { ConversationTranscript } from './conversation-transcript.js';

register('conversation-transcript', ConversationTranscript);

export { setFetch } from '../shared/base/inputs-element.js';
export { ConversationTranscript };
