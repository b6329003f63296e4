import type { TimeRange } from '../../time/range.js';
import { bisect } from '../reader/byte-store.js';

/** A gap without steps that is longer than this is folded: drawn as a narrow band, whatever its length. */
const IDLE_MS = 120_000;
/** A call that takes longer than this is probably waiting for a person, so its middle folds too. */
const LONGEST_BUSY_MS = 600_000;
/** The width of one fold, and of all together, as shares of the time that is not folded. */
const FOLD_SHARE = 0.05;
const ALL_FOLDS_SHARE = 0.25;
/** Within this many stretches of the last answer, a search walks forward instead of bisecting. */
const NEARBY_STRETCHES = 32;

/** Time with steps in it, between two folds. */
export interface Stretch extends TimeRange {
  /** Where it begins on the axis. */
  position: number;
}

/** Collects the times at which steps ran, to build an axis from. Steps can be added in any order, at constant cost. */
export class Activity {
  /**
   * Time is cut into cells of `IDLE_MS`. No gap inside a cell is long enough to fold, so each keeps only its first and
   * last busy instant.
   */
  readonly #cells = new Map<number, TimeRange>();

  add(fromMs: number, toMs: number): void {
    this.#touch(fromMs);
    if (toMs === fromMs) return;
    this.#touch(toMs);
    if (toMs - fromMs > LONGEST_BUSY_MS) return;
    for (let afterMs = IDLE_MS; afterMs < toMs - fromMs; afterMs += IDLE_MS) this.#touch(fromMs + afterMs);
  }

  toAxis(): TimeAxis {
    const stretches: Stretch[] = [];
    for (const key of Float64Array.from(this.#cells.keys()).sort()) {
      const cell = this.#cells.get(key)!;
      const last = stretches.at(-1);
      if (last && cell.fromMs - last.toMs <= IDLE_MS) last.toMs = cell.toMs;
      else stretches.push({ ...cell, position: 0 });
    }
    return new TimeAxis(stretches.length > 0 ? stretches : [{ fromMs: 0, toMs: 0, position: 0 }]);
  }

  #touch(atMs: number): void {
    const key = Math.floor(atMs / IDLE_MS);
    const cell = this.#cells.get(key);
    if (!cell) this.#cells.set(key, { fromMs: atMs, toMs: atMs });
    else if (atMs < cell.fromMs) cell.fromMs = atMs;
    else if (atMs > cell.toMs) cell.toMs = atMs;
  }
}

/** Maps time to positions and back. Outside folds a position is a millisecond; all folds have one width. */
export class TimeAxis {
  readonly foldWidth: number;
  readonly length: number;
  readonly #startsMs: number[];
  readonly #startPositions: number[];
  #lastFound = 0;

  constructor(readonly stretches: Stretch[]) {
    const busyMs = stretches.reduce((sum, { fromMs, toMs }) => sum + toMs - fromMs, 0);
    const share = Math.min(FOLD_SHARE, ALL_FOLDS_SHARE / stretches.length);
    this.foldWidth = Math.min(IDLE_MS, Math.max(1, busyMs * share));
    let position = 0;
    for (const stretch of stretches) {
      stretch.position = position;
      position += stretch.toMs - stretch.fromMs + this.foldWidth;
    }
    this.length = position - this.foldWidth;
    this.#startsMs = stretches.map(({ fromMs }) => fromMs);
    this.#startPositions = stretches.map(({ position }) => position);
  }

  /** The last stretch that begins at or before a position, or the first. */
  stretchAt(position: number): number {
    return this.#find(this.#startPositions, position);
  }

  positionOf(atMs: number): number {
    const { stretches } = this;
    const index = this.#find(this.#startsMs, atMs);
    const { fromMs, toMs, position } = stretches[index];
    const next = stretches[index + 1];
    if (atMs <= toMs || !next) return position + (atMs - fromMs);
    return next.position - ((next.fromMs - atMs) / (next.fromMs - toMs)) * this.foldWidth;
  }

  timeAt(position: number): number {
    const index = this.stretchAt(position);
    const stretch = this.stretches[index];
    const next = this.stretches[index + 1];
    const atMs = stretch.fromMs + (position - stretch.position);
    if (atMs <= stretch.toMs || !next) return atMs;
    return next.fromMs - ((next.position - position) / this.foldWidth) * (next.fromMs - stretch.toMs);
  }

  /** Drawing asks from left to right, so the answer is nearly always at or just after the last one. */
  #find(starts: number[], value: number): number {
    let index = this.#lastFound;
    if (value < starts[index] || value >= starts[Math.min(index + NEARBY_STRETCHES, starts.length - 1)]) {
      index = bisect(starts.length - 1, (other) => starts[other + 1] <= value);
    }
    while (index + 1 < starts.length && starts[index + 1] <= value) index++;
    return (this.#lastFound = index);
  }
}
