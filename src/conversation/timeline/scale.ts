import type { TimeRange } from '../../time/range.js';
import type { TimeAxis } from './time-axis.js';

/** Times are whole milliseconds, so a closer look would show nothing more. */
const SHORTEST_VIEW_MS = 10;
/** Room before the first step and after the last. */
const MARGIN_PX = 12;

/** By how much a button or a key zooms. */
export const ZOOM_STEP = 2;

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** The part of an axis that is shown between two x coordinates. It never leaves the axis. */
export class Scale {
  /** The position at `left`. */
  readonly from: number;
  /** Positions per pixel. */
  readonly perPx: number;
  readonly isWhole: boolean;
  readonly #widestPerPx: number;

  /** Without `from` and `to` it shows everything. */
  constructor(
    readonly axis: TimeAxis,
    readonly left: number,
    readonly right: number,
    from = 0,
    to = Infinity,
  ) {
    const width = right - left;
    const length = Math.max(axis.length, SHORTEST_VIEW_MS);
    const margin = (length * MARGIN_PX) / Math.max(width - 2 * MARGIN_PX, MARGIN_PX);
    const whole = length + 2 * margin;
    const span = clamp(to - from, SHORTEST_VIEW_MS, whole);
    this.from = clamp(from, -margin, length + margin - span);
    this.perPx = span / width;
    this.#widestPerPx = whole / width;
    this.isWhole = span > whole * 0.999;
  }

  /**
   * The scale that shows a time range, or everything without one. Times stay valid when the axis grows; positions do
   * not.
   */
  static of(axis: TimeAxis, left: number, right: number, range?: TimeRange): Scale {
    return new Scale(axis, left, right, range && axis.positionOf(range.fromMs), range && axis.positionOf(range.toMs));
  }

  get range(): TimeRange {
    return { fromMs: this.timeAt(this.left), toMs: this.timeAt(this.right) };
  }

  xAt(position: number): number {
    return this.left + (position - this.from) / this.perPx;
  }

  positionAt(x: number): number {
    return this.from + (x - this.left) * this.perPx;
  }

  xOf(atMs: number): number {
    return this.xAt(this.axis.positionOf(atMs));
  }

  timeAt(x: number): number {
    return this.axis.timeAt(this.positionAt(x));
  }

  /** Fills the width with what now lies between two x coordinates. */
  between(fromX: number, toX: number): Scale {
    return new Scale(this.axis, this.left, this.right, this.positionAt(fromX), this.positionAt(toX));
  }

  /** Moves the content to the left. */
  panned(byPx: number): Scale {
    return this.between(this.left + byPx, this.right + byPx);
  }

  /** Magnifies, keeping what is at `x` in its place. */
  zoomed(factor: number, x: number): Scale {
    const { left, right, perPx } = this;
    const shrink = clamp(perPx / factor, SHORTEST_VIEW_MS / (right - left), this.#widestPerPx) / perPx;
    return this.between(x - (x - left) * shrink, x + (right - x) * shrink);
  }

  /** Brings an instant to the middle, unless it can be seen already. */
  revealing(atMs: number): Scale {
    const x = this.xOf(atMs);
    return x >= this.left && x <= this.right - MARGIN_PX ? this : this.panned(x - (this.left + this.right) / 2);
  }
}
