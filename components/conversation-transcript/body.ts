// What the element needs only once it has a conversation.
import { tokenTotals } from '../../src/conversation/insights/tokens.js';
import { contentStyles } from '../shared/conversation/content/styles.js';
import { talkTallies } from './row-views.js';
import { cacheRewrites } from './step-views.js';
import { barStyles } from './styles/bars.js';
import { markdownStyles } from './styles/markdown.js';
import { rowStyles } from './styles/rows.js';

export { TranscriptView } from './view.js';

export const styles = [contentStyles, barStyles, rowStyles, markdownStyles];
export const sums = [tokenTotals, talkTallies, cacheRewrites];
