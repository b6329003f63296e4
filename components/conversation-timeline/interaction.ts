// All that the timeline needs only once the reader points, presses a key or has a step selected.
export { hitTest } from '../../src/conversation/timeline/hit-test.js';
export { linksOf } from '../../src/conversation/timeline/links.js';
export { gestureListeners } from './gestures.js';
export { interactionStyles } from './interaction-styles.js';
export { keyListeners } from './keys.js';
export { paintSelection } from './paint-selection.js';
export { showTooltip, spokenText } from './tooltip.js';
export { renderVerification } from './verification.js';
