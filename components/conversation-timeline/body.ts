// What the element needs only once it has a conversation.
import { timelineStyles } from './styles.js';

export { countSteps } from '../../src/conversation/model/vocabulary.js';
export { ZOOM_STEP } from './keys.js';
export { FAILURE_SHAPE, MISS_SHAPE } from './pen.js';
export { Stage } from './stage.js';
export { renderVerification } from './verification.js';

export const styles = [timelineStyles];
