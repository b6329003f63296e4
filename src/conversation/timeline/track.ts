import { bisect } from '../reader/byte-store.js';
import type { StepColumns } from '../step-columns.js';

/** Steps that overlap share their lane's height, in at most this many slots. */
export const MAX_SLOTS = 4;
/** Shorter runs are searched one by one. */
const SHORT_RUN = 16;

/** How much a step matters for some purpose, such as 1 for a failure. 0 is not at all. */
export type Weigh = (step: number) => number;

/** Steps in time order. A step's place in that order is its rank. */
export class Track {
  readonly steps: number[] = [];
  readonly #added: number[] = [];
  #trees = new WeakMap<Weigh, Int32Array>();

  constructor(readonly columns: StepColumns) {}

  /** The step shows after the next `settle`. */
  add(step: number): void {
    this.#added.push(step);
  }

  /** Sorts in what was added, at a cost set by how far back it goes. Returns the first rank that changed. */
  settle(): number {
    const { timeMs } = this.columns;
    const added = this.#added.splice(0);
    const first = this.rankAt(added.reduce((earliestMs, step) => Math.min(earliestMs, timeMs[step]), Infinity));
    const tail = this.steps.splice(first).concat(added);
    for (const step of tail.sort((a, b) => timeMs[a] - timeMs[b] || a - b)) this.steps.push(step);
    this.#trees = new WeakMap();
    return first;
  }

  /** The rank of the first step at or after a time. */
  rankAt(atMs: number): number {
    const { steps } = this;
    const { timeMs } = this.columns;
    return bisect(steps.length, (rank) => timeMs[steps[rank]] < atMs);
  }

  /** The step from rank `from` up to `to` that weighs most, or -1 if none weighs anything. It takes log time. */
  heaviest(weigh: Weigh, from: number, to: number): number {
    const { steps } = this;
    const count = steps.length;
    const heavier = (a: number, b: number) => (b >= 0 && weigh(b) > (a < 0 ? 0 : weigh(a)) ? b : a);
    let best = -1;
    if (to - from <= SHORT_RUN) {
      for (; from < to; from++) best = heavier(best, steps[from]);
      return best;
    }
    // A segment tree: the steps are its leaves, and each other node holds the heavier of its two children.
    let tree = this.#trees.get(weigh);
    if (!tree) {
      this.#trees.set(weigh, (tree = new Int32Array(2 * count)));
      for (let rank = 0; rank < count; rank++) tree[count + rank] = heavier(-1, steps[rank]);
      for (let node = count - 1; node > 0; node--) tree[node] = heavier(tree[2 * node], tree[2 * node + 1]);
    }
    for (from += count, to += count; from < to; from >>= 1, to >>= 1) {
      if (from & 1) best = heavier(best, tree[from++]);
      if (to & 1) best = heavier(best, tree[--to]);
    }
    return best;
  }
}

/** One lane of one stream, whose steps have a length and can overlap. Its lists are by rank. */
export class LaneTrack extends Track {
  /** The latest end of this step and all before it. */
  readonly reachMs: number[] = [];
  /** A step lies in the `slot`th of `slots` equal parts of the lane's height. */
  readonly slot: number[] = [];
  readonly slots: number[] = [];

  override settle(): number {
    const { steps, reachMs, slot, slots } = this;
    const { timeMs, endMs } = this.columns;
    // An instant holds its slot for a moment, so that two at the same time do not hide each other.
    const freeAtMs = (step: number) => Math.max(endMs[step], timeMs[step] + 0.5);
    const first = super.settle();
    let rank = Math.max(0, first - 1);
    while (rank > 0 && timeMs[steps[rank]] <= reachMs[rank - 1]) rank--;
    while (rank < steps.length) {
      const clusterStart = rank;
      const busyUntilMs: number[] = [];
      let clusterEndMs = 0;
      do {
        const step = steps[rank];
        let free = busyUntilMs.findIndex((untilMs) => untilMs <= timeMs[step]);
        if (free < 0) {
          free = busyUntilMs.length < MAX_SLOTS ? busyUntilMs.length : busyUntilMs.indexOf(Math.min(...busyUntilMs));
        }
        busyUntilMs[free] = Math.max(busyUntilMs[free] ?? 0, freeAtMs(step));
        clusterEndMs = Math.max(clusterEndMs, freeAtMs(step));
        slot[rank] = free;
        reachMs[rank] = Math.max(endMs[step], rank > 0 ? reachMs[rank - 1] : 0);
      } while (++rank < steps.length && timeMs[steps[rank]] < clusterEndMs);
      for (let member = clusterStart; member < rank; member++) slots[member] = busyUntilMs.length;
    }
    return first;
  }
}
