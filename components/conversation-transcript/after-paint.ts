import { nextTask } from '../../src/time-slice.js';
import { nextFrame } from '../shared/observers.js';

/** Resolves once the next frame has been painted. */
export const afterPaint = (): Promise<void> => nextFrame().then(nextTask);
