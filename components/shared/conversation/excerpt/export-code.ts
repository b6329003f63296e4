// What Copy as Markdown and Save give. It is loaded on first use.
export { conversationFile } from '../../../../src/conversation/excerpt/document.js';
export { conversationMarkdown } from '../../../../src/conversation/excerpt/markdown.js';
