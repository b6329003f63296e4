import type { StepColumns } from '../model/step-columns.js';

/** Steps that overlap share their lane's height, in at most this many slots. */
export const MAX_SLOTS = 4;
/** How many entries of one level of a max tree each entry of the next level covers. */
const FAN_OUT = 8;

/** How much a step matters for some purpose, such as 1 for a failure. 0 is not at all. */
export type StepWeight = (step: number) => number;

/** Steps in time order. A step's place in that order is its rank. */
export class Track {
  readonly steps: number[] = [];
  readonly #added: number[] = [];
  /** For each call of `settle`, the first rank that it changed. */
  readonly #changedFrom: number[] = [];
  /**
   * A max tree for each weight, which makes `heaviest` quick. Level 0 is the steps, and each level above holds the
   * heaviest step of every `FAN_OUT` entries below it.
   */
  readonly #maxTrees = new WeakMap<StepWeight, { levels: number[][]; settleCount: number }>();

  constructor(readonly columns: StepColumns) {}

  /** The step shows after the next `settle`. */
  add(step: number): void {
    this.#added.push(step);
  }

  /** Sorts the added steps in, which is cheap when they belong near the end. Returns the first rank that changed. */
  settle(): number {
    const { timeMs } = this.columns;
    const added = this.#added.splice(0);
    const first = this.rankAt(added.reduce((earliestMs, step) => Math.min(earliestMs, timeMs[step]), Infinity));
    const tail = this.steps.splice(first).concat(added);
    for (const step of tail.sort((a, b) => timeMs[a] - timeMs[b] || a - b)) this.steps.push(step);
    this.#changedFrom.push(first);
    return first;
  }

  /** The rank of the first step at or after a time. It is quickest when that is close after `low`. */
  rankAt(atMs: number, low = 0): number {
    const { steps } = this;
    const { timeMs } = this.columns;
    // A paint calls this thousands of times, so it is an inline exponential search from `low`, then a binary one.
    let high = low;
    for (let stride = 1; high < steps.length && timeMs[steps[high]] < atMs; stride *= 2) {
      low = high + 1;
      high = Math.min(steps.length, high + stride);
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (timeMs[steps[middle]] < atMs) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The step from rank `from` up to `to` that weighs most, or -1 if none weighs anything. It takes log time. */
  heaviest(weightOf: StepWeight, from: number, to: number): number {
    const levels = to - from > FAN_OUT ? this.prepare(weightOf) : [this.steps];
    let best = -1;
    let bestWeight = 0;
    for (let depth = 0; from < to; depth++, from /= FAN_OUT, to /= FAN_OUT) {
      const level = levels[depth];
      const isLast = depth === levels.length - 1;
      while (from < to && (isLast || from % FAN_OUT || to % FAN_OUT)) {
        const step = level[isLast || from % FAN_OUT ? from++ : --to];
        const weight = step < 0 ? 0 : weightOf(step);
        if (weight > bestWeight) {
          best = step;
          bestWeight = weight;
        }
      }
    }
    return best;
  }

  /** Brings a weight's max tree up to date, from the first rank that has changed since it was last used. */
  prepare(weightOf: StepWeight): number[][] {
    let tree = this.#maxTrees.get(weightOf);
    if (!tree) this.#maxTrees.set(weightOf, (tree = { levels: [this.steps], settleCount: 0 }));
    const { levels, settleCount } = tree;
    if (settleCount === this.#changedFrom.length) return levels;
    tree.settleCount = this.#changedFrom.length;
    let first = Math.min(...this.#changedFrom.slice(settleCount));
    for (let depth = 0; levels[depth].length >= FAN_OUT; depth++) {
      const below = levels[depth];
      const level = (levels[depth + 1] ??= []);
      first = Math.min(level.length, Math.floor(first / FAN_OUT));
      for (let block = first; (block + 1) * FAN_OUT <= below.length; block++) {
        level[block] = -1;
        for (let index = block * FAN_OUT, most = 0; index < (block + 1) * FAN_OUT; index++) {
          const weight = below[index] < 0 ? 0 : weightOf(below[index]);
          if (weight <= most) continue;
          level[block] = below[index];
          most = weight;
        }
      }
    }
    return levels;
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
