// The code that reads and searches a document. `ConversationController` loads this file on demand. A view's `define.ts`
// also imports it directly, which puts it among that element's first files.
export { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
