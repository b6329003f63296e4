// What is needed only once a step is pointed at or selected, and so is loaded then.
export { hitTest } from '../../src/conversation/timeline/hit-test.js';
export { linksOf } from '../../src/conversation/timeline/links.js';
export { paintSelection } from './paint-selection.js';
export { showTooltip, spokenText } from './tooltip.js';
