import type { TimelineLayout, Strand } from './layout.js';
import type { Rows, TimelineRow } from './rows.js';
import type { Scale } from './scale.js';
import type { StepWeight } from './track.js';

/** All that decides where things are on the canvas, in CSS pixels from its top left corner. */
export interface CanvasGeometry {
  layout: TimelineLayout;
  rows: Rows;
  scale: Scale;
  scrollTop: number;
  heightPx: number;
  /** The steps that match `search` and `only`, while either is set. */
  isMatch?: StepWeight;
}

/** What the pointer or the keyboard is on. */
export interface Target {
  step?: number;
  /** How many other steps share the step's mark. */
  others?: number;
  /** A subagent as a whole. */
  strand?: Strand;
  /** Set on a fold: how long the idle time was. */
  idleMs?: number;
}

export function rowOf(rows: Rows, { step, strand }: Target): TimelineRow | undefined {
  return step === undefined ? rows.ofStrand(strand) : rows.ofStep(step);
}

export function timeOf(rows: Rows, { step = 0, strand }: Target): number {
  return strand ? strand.fromMs : rows.layout.conversation.steps.timeMs[step];
}
