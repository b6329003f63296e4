// What the element needs only once it has a conversation.
import { contentStyles } from '../shared/content/styles.js';
import { barStyles } from './styles/bars.js';
import { markdownStyles } from './styles/markdown.js';
import { rowStyles } from './styles/rows.js';

export { TranscriptView } from './view.js';

export const styles = [contentStyles, barStyles, rowStyles, markdownStyles];
