import { nextTask } from './time-slice.js';

let lastTurn = Promise.resolve();

/**
 * Resolves in a task of its own, after the host's timers that came due during the last turn. Widgets that get their
 * data together take turns to draw it, so that their work does not add up to one stall.
 */
export function ownTurn(): Promise<void> {
  const turn = lastTurn.then(nextTask);
  lastTurn = turn.then(nextTask);
  return turn;
}
