import { nextFrame } from './next-frame.js';
import { nextTask } from './time-slice.js';

/** Resolves once the next frame has been painted. */
export const afterPaint = (): Promise<void> => nextFrame().then(nextTask);
