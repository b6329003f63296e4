import { nextFrame } from './next-frame.js';
import { nextTask } from './time-slice.js';

/** Resolves once the next frame has been painted. A hidden page paints none, and its timers are slowed. */
export const afterPaint = (): Promise<void> => (document.hidden ? nextTask() : nextFrame().then(nextTask));
