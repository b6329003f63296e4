import { bisect } from '../reader/byte-store.js';
import type { Strand } from './layout.js';
import { clamp, type Scale } from './scale.js';
import { LaneTrack, type Track } from './track.js';

/** Steps that start within one cell become one mark, so that the number of marks is set by the width. */
export const CELL_PX = 3;
/** The width of a step without a duration, if there is room. */
export const INSTANT_PX = 6;

/** What is drawn for one step, or for several that are too close to tell apart. */
export interface Mark {
  /** Its steps, as ranks in their track: from `from` up to but not including `to`. */
  from: number;
  to: number;
  x: number;
  /** Where the last result came; `x` for an instant. */
  endX: number;
  /** Where the next mark starts. */
  nextX: number;
  /** It is drawn in the `slot`th of `slots` equal parts of the lane's height. */
  slot: number;
  slots: number;
}

/** Where a mark's shape ends: instants and short calls are widened so that they can be seen. */
export const rightOf = ({ x, endX, nextX }: Mark) => Math.max(endX, x + clamp(nextX - x - 1, CELL_PX - 1, INSTANT_PX));

/** A track's marks between two x coordinates, from left to right. Only in a `LaneTrack` do they have a length. */
export function marksOf(track: Track, scale: Scale, fromX = scale.left, toX = scale.right): Mark[] {
  const { steps } = track;
  const { timeMs, endMs } = track.columns;
  const lane = track instanceof LaneTrack ? track : undefined;
  // Cells are fixed to the axis, so that marks do not flicker while panning.
  const originX = scale.xAt(0);
  const cellStart = (x: number) => originX + Math.floor((x - originX) / CELL_PX) * CELL_PX;
  const fromMs = scale.timeAt(cellStart(fromX - INSTANT_PX));
  const marks: Mark[] = [];
  let from = lane ? bisect(steps.length, (rank) => lane.reachMs[rank] < fromMs) : track.rankAt(fromMs);
  let sameStart = 0;
  while (from < steps.length) {
    const step = steps[from];
    if (lane && endMs[step] < fromMs) {
      from++;
      continue;
    }
    const x = scale.xOf(timeMs[step]);
    if (marks.length > 0 && x > marks[sameStart].x) while (sameStart < marks.length) marks[sameStart++].nextX = x;
    if (x > toX + CELL_PX) break;
    let to = track.rankAt(scale.timeAt(cellStart(x) + CELL_PX), from + 1);
    if (lane && to - from <= lane.slots[from]) to = from + 1;
    const isSingle = to === from + 1;
    // `reachMs` is the latest end so far, which may be that of a long step before this mark. It is this mark's end only
    // if the mark's steps raised it.
    const reachesFurther = lane && !isSingle && lane.reachMs[to - 1] > (lane.reachMs[from - 1] ?? 0);
    const lastMs = reachesFurther ? lane.reachMs[to - 1] : endMs[steps[to - 1]];
    marks.push({
      from,
      to,
      x,
      endX: lane && lastMs > timeMs[step] ? scale.xOf(lastMs) : x,
      nextX: Infinity,
      slot: lane && isSingle ? lane.slot[from] : 0,
      slots: lane && isSingle ? lane.slots[from] : 1,
    });
    from = to;
  }
  return marks;
}

/** The subagents of one row that lie between two x coordinates. */
export function strandsBetween(strands: Strand[], scale: Scale, fromX: number, toX: number): Strand[] {
  const [fromMs, toMs] = [scale.timeAt(fromX), scale.timeAt(toX)];
  return strands.slice(
    bisect(strands.length, (index) => strands[index].toMs < fromMs),
    bisect(strands.length, (index) => strands[index].fromMs <= toMs),
  );
}
