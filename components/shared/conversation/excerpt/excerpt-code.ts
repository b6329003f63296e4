// The code that finds an excerpt and says that one is shown. `ExcerptController` loads it for the first excerpt.
export { excerptOf } from '../../../../src/conversation/excerpt/excerpt.js';
export { noticeStyles, renderEmptyExcerpt, renderExcerptNotice } from './notice.js';
