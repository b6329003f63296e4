// What only a saved file needs. `ConversationDocument` loads it beside the download.
export { savedBytes } from './saved-bytes.js';
export { explainSaved } from './saved-errors.js';
