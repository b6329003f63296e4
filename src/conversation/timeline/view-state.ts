import type { Excerpt } from '../excerpt/excerpt.js';
import type { TimelineLayout, Strand } from './layout.js';
import { HEAD_PX, Rows, type LaneFolding } from './rows.js';
import { clamp, Scale } from './scale.js';
import { rowOf, timeOf, type CanvasGeometry, type Target } from './geometry.js';
import type { TimeRange } from '../../time/range.js';

/** The column with the rows' names. */
const GUTTER_PX = 92;
/** A subagent that is expanded while narrower than this is zoomed to, or its lanes would show only a sliver. */
const MIN_EXPANDED_PX = 60;
const EXCERPT_MARGIN_SHARE = 0.05;
const LONE_STEP_MARGIN_MS = 2000;

/**
 * The reader's zoom, scroll and expanded subagents. It holds times and names rather than indexes, so that it still
 * applies when the layout grows or a refresh replaces it.
 */
export class ViewState {
  layout?: TimelineLayout;
  widthPx = 0;
  heightPx = 0;
  scrollTop = 0;
  #range?: TimeRange;
  /** Names the excerpt that was last zoomed to, so that the reader can then move away from it. */
  #framedKey?: string;
  readonly #expanded = new Set<string>();
  /** The subagent that was expanded only to show the selection. It collapses when another is expanded for that. */
  #autoExpanded?: string;
  #folding?: LaneFolding;
  #rows?: Rows;

  /** Undefined until there is a layout and room for it. */
  get geometry(): CanvasGeometry | undefined {
    const { layout, widthPx, heightPx } = this;
    if (!layout || widthPx <= GUTTER_PX) return;
    const isExpanded = (strand: Strand) => this.#expanded.has(this.#nameOf(strand));
    const rows = (this.#rows ??= new Rows(layout, isExpanded, heightPx, this.#folding));
    const scale = Scale.of(layout.axis, GUTTER_PX, widthPx, this.#range);
    return { layout, rows, scale, heightPx, scrollTop: clamp(this.scrollTop, 0, rows.bottom - heightPx) };
  }

  /** Call it when the layout or the size has changed. */
  update(layout: TimelineLayout | undefined, widthPx: number, heightPx: number): void {
    [this.layout, this.widthPx, this.heightPx, this.#rows] = [layout, widthPx, heightPx, undefined];
  }

  /** Folds the empty and minor lanes away, or brings them back. */
  setCompact(isCompact: boolean): void {
    if (isCompact === !!this.#folding) return;
    this.#folding = isCompact ? {} : undefined;
    this.#rows = undefined;
  }

  setScale(scale: Scale): void {
    this.#range = scale.isWhole ? undefined : scale.range;
  }

  /** Zooms to a new excerpt, with a little room around it, and out again when it is gone. */
  frameExcerpt(excerpt?: Excerpt): void {
    const { axis, conversation } = this.layout!;
    const key = excerpt && `${excerpt.key} ${conversation.ended || conversation.revision}`;
    if (key === this.#framedKey) return;
    this.#framedKey = key;
    this.#range = undefined;
    if (!excerpt?.range) return;
    const [from, to] = [axis.positionOf(excerpt.range.fromMs), axis.positionOf(excerpt.range.toMs)];
    const margin = (to - from) * EXCERPT_MARGIN_SHARE || LONE_STEP_MARGIN_MS;
    const { left, right } = this.geometry!.scale;
    this.setScale(new Scale(axis, left, right, from - margin, to + margin));
  }

  toggle(strand: Strand): void {
    const name = this.#nameOf(strand);
    if (name === this.#autoExpanded) this.#autoExpanded = undefined;
    this.#rows = undefined;
    if (this.#expanded.delete(name)) return;
    this.#expanded.add(name);
    const { scale, rows } = this.geometry!;
    const [x, right] = [scale.xOf(strand.fromMs), scale.xOf(strand.toMs)];
    const marginPx = (right - x) / 10;
    if (right > x && right - x < MIN_EXPANDED_PX) this.setScale(scale.between(x - marginPx, right + marginPx));
    const title = rows.list.find((row) => row.kind === 'title' && row.strand === strand)!;
    const last = rows.list.findLast((row) => 'strand' in row && row.strand === strand)!;
    this.#scrollTo(title.top - last.height, last.top + last.height);
  }

  /** Expands, pans and scrolls as little as it takes to show something. The zoom stays. */
  reveal(target: Target): void {
    const layout = this.layout!;
    const strand =
      target.step === undefined ? undefined : layout.strands[layout.conversation.steps.stream[target.step]];
    if (strand && strand.stream !== layout.mainStream && !this.#expanded.has(this.#nameOf(strand))) {
      if (this.#autoExpanded !== undefined) this.#expanded.delete(this.#autoExpanded);
      this.#expanded.add((this.#autoExpanded = this.#nameOf(strand)));
      this.#rows = undefined;
    }
    if (this.#folding && strand?.stream === layout.mainStream && !rowOf(this.geometry!.rows, target)) {
      this.#folding.keptLane = layout.conversation.steps.lane[target.step!];
      this.#rows = undefined;
    }
    const { rows, scale } = this.geometry!;
    const row = rowOf(rows, target);
    const { fromMs, toMs } = scale.range;
    const atMs = timeOf(rows, target);
    const endMs = target.strand?.toMs ?? layout.conversation.steps.endMs[target.step!];
    if (atMs > fromMs || endMs < fromMs + (toMs - fromMs) / 100) this.setScale(scale.revealing(atMs));
    if (row) this.#scrollTo(row.top, row.top + row.height);
  }

  /** Scrolls as little as it takes to show from `top` to `bottom`. If that does not fit, it shows the top. */
  #scrollTo(top: number, bottom: number): void {
    this.scrollTop = Math.min(top - HEAD_PX, Math.max(this.scrollTop, bottom - this.heightPx));
  }

  #nameOf({ stream }: Strand): string {
    return this.layout!.conversation.streams[stream].name;
  }
}
