// Widgets that get their data together take turns to draw it, so that their work does not add up to one stall.
import { nextTask } from './time-slice.js';

/** About a screenful of charts. Each turn costs a layout and a frame: two for eleven charts add a tenth. */
const PLACES_PER_TURN = 12;

let lastTurn = Promise.resolve();
let filling: { turn: Promise<void>; places: number } | undefined;

/** Resolves in a task of its own, after the host's timers that came due during the last turn. */
export function ownTurn(): Promise<void> {
  const turn = lastTurn.then(nextTask);
  lastTurn = turn.then(nextTask);
  return turn;
}

/** A turn for light work, together with a few others that ask at the same time. */
export function sharedTurn(): Promise<void> {
  if (!filling?.places) {
    const next = (filling = { turn: ownTurn(), places: PLACES_PER_TURN });
    void next.turn.then(() => (next.places = 0));
  }
  filling.places--;
  return filling.turn;
}
