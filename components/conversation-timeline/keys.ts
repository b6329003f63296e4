import { moveAcross, moveAlong } from '../../src/conversation/timeline/movement.js';
import { timeOf, type CanvasGeometry, type Target } from '../../src/conversation/timeline/geometry.js';
import { ZOOM_STEP } from '../../src/conversation/timeline/scale.js';
import type { InputListeners } from './input-listeners.js';

/** Receives the key presses. */
export interface KeyHandler {
  geometry(): CanvasGeometry | undefined;
  /** The selected step, or the subagent that the keys have reached. */
  cursor(): Target | undefined;
  /** Undefined clears the selection. */
  moveTo(target?: Target): void;
  activate(target: Target): void;
  zoomBy(factor: number): void;
}

const ZOOM_BY_KEY: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, 0: 0 };
const STOPS_BY_KEY: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export function keyListeners(handler: KeyHandler): InputListeners {
  /** Going up and down keeps to one time, as a text cursor keeps to its column across short lines. */
  let column: { atMs: number; reached: Target } | undefined;

  const keydown = (event: KeyboardEvent) => {
    const { key } = event;
    const geometry = handler.geometry();
    if (!geometry || event.ctrlKey || event.metaKey || event.altKey) return;
    const { rows, scale } = geometry;
    const cursor = handler.cursor();
    const isVertical = key === 'ArrowUp' || key === 'ArrowDown';
    if (key in ZOOM_BY_KEY) handler.zoomBy(ZOOM_BY_KEY[key]);
    else if (key === 'Escape' && cursor) handler.moveTo();
    else if ((key === 'Enter' || key === ' ') && cursor?.strand) handler.activate(cursor);
    else if (isVertical || key in STOPS_BY_KEY) {
      let next;
      if (!cursor) next = moveAcross(rows, undefined, 1, key === 'End' ? Infinity : scale.range.fromMs);
      else if (isVertical) {
        const isSameColumn = column?.reached.step === cursor.step && column?.reached.strand === cursor.strand;
        const atMs = isSameColumn ? column!.atMs : timeOf(rows, cursor);
        next = moveAcross(rows, cursor, key === 'ArrowUp' ? -1 : 1, atMs);
        column = { atMs, reached: next ?? cursor };
      } else next = moveAlong(rows, cursor, STOPS_BY_KEY[key]);
      if (next) handler.moveTo(next);
    } else return;
    event.preventDefault();
  };
  return { keydown };
}
