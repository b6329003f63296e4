import type { StoredConversation } from './stored.js';

export { type ConversationRow, type ServedFile, type StoredConversation, storedFromDocument } from './stored.js';

/** The built-in conversations. There are none yet. */
export const sampleConversations: (options: { seed: number; nowMs: number }) => StoredConversation[] = () => [];
