import type { InputNode } from '../../../src/inputs/node.js';

/** An explorer counts even while it has no views, since it makes them for the conversation that is picked. */
export const showsConversations = ({ role, element }: InputNode) =>
  role === 'view' || (element as Element | undefined)?.localName === 'conversation-explorer';
