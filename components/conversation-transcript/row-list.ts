import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type Range,
  type VirtualItem,
} from '@tanstack/lit-virtual';
import { html, nothing, render, type RootPart } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { watchSize } from '../shared/host/watch-size.js';
import { afterPaint, nextFrame } from '../../src/async/scheduler.js';

/** A row, and how far its top is below the top of the viewport. */
export interface Anchor {
  index: number;
  topPx: number;
}

/** The anchor that scrolls a list as far down as it goes. */
export const endOf = (keys: readonly number[]): Anchor => ({ index: Math.max(0, keys.length - 1), topPx: -Infinity });

export interface ListContent {
  /** Unique and stable: a row keeps its element and its measured height under its key. */
  keys: readonly number[];
  estimatePx(key: number): number;
  renderRow(key: number): unknown;
}

export interface ListListener {
  reachedEnd?(): void;
  drawn(): void;
  crash(error: unknown): void;
}

/** Half of what Firefox can scroll. Past it, unmeasured rows count as thinner, and those in view keep their size. */
const MAX_ESTIMATED_PX = 8_000_000;
const OVERSCAN_PX = 300;
const MAX_DRAWN_ROWS = 150;
/** Measuring can bring other rows into view, which are measured in turn. */
const MAX_PASSES = 6;
const RELEASE_EVENTS = ['pointerup', 'pointercancel', 'pointerleave', 'scrollend'];
/** Where a revealed row is put, as a share of the viewport from its top. */
const REVEAL_AT = 0.25;
/** This near to the end counts as being there. */
const END_SLACK_PX = 8;

/**
 * Draws the rows in view, in normal flow, so that they never overlap and text can be selected across them. Every change
 * is drawn, measured and scrolled into place before the next paint, around one row that stays where it is.
 */
export class RowList {
  /** The end of the last row was in view when the list was last seen. */
  isAtEnd = false;
  /** Where it was when last seen. A hidden or removed element has forgotten. */
  #anchor: Anchor = { index: 0, topPx: 0 };
  /** The anchor has been chosen, but not yet scrolled to. */
  #isAnchorPending = true;
  #content: ListContent = { keys: [], estimatePx: () => 0, renderRow: () => nothing };
  #part?: RootPart;
  #isDrawing = true;
  /** 0 from a jump until it has been painted, so that the rows in view do not wait for those around them. */
  #overscanPx = OVERSCAN_PX;
  #drawnKeys: number[] = [];
  /** The row where a text selection may have started. */
  #pressedKey = -1;
  /**
   * Set while the scrollbar is held: how far the list is ahead of `scrollTop`. A thumb falls behind the pointer when its
   * track changes, so corrections wait for the release.
   */
  #heldShiftPx?: number;
  readonly #virtualizer: Virtualizer<HTMLElement, HTMLElement>;
  readonly #canvas: HTMLElement;
  readonly #window: HTMLElement;
  readonly #listener: ListListener;
  readonly #life = new AbortController();

  /** @param scroller Holds a `.canvas`, which holds an empty `.rows`. */
  constructor(
    readonly scroller: HTMLElement,
    listener: ListListener,
  ) {
    this.#listener = listener;
    this.#canvas = scroller.querySelector('.canvas')!;
    this.#window = scroller.querySelector('.rows')!;
    this.#virtualizer = new Virtualizer({
      count: 0,
      estimateSize: () => 0,
      getScrollElement: () => scroller,
      observeElementOffset,
      observeElementRect,
      scrollToFn: elementScroll,
      useAnimationFrameWithResizeObserver: true,
      onChange: this.#redraw,
    });
    this.#virtualizer.shouldAdjustScrollPositionOnItemSizeChange = () => false;
    const { signal } = this.#life;
    signal.addEventListener('abort', this.#virtualizer._didMount());
    this.#virtualizer._willUpdate();
    watchSize(this.#window, this.#redraw, signal);
    scroller.addEventListener('scroll', () => this.#notePosition(), { signal, passive: true });
    scroller.addEventListener('pointerdown', this.#press, { signal });
    for (const type of RELEASE_EVENTS) scroller.addEventListener(type, this.#releaseScrollbar, { signal });
    this.#isDrawing = false;
  }

  get lastAnchor(): Anchor {
    return this.#anchor;
  }

  get keys(): readonly number[] {
    return this.#content.keys;
  }

  get elements(): HTMLElement[] {
    return [...this.#window.children] as HTMLElement[];
  }

  /** The index of the row that holds an event's target, or -1. */
  indexAt(target: EventTarget | null): number {
    return Number((target as Element | null)?.closest<HTMLElement>('.row')?.dataset.index ?? -1);
  }

  elementAt(index: number): HTMLElement | undefined {
    return this.elements.find((element) => this.indexAt(element) === index);
  }

  /** The given row if it is in view, else the first that is. */
  anchor(preferredIndex = -1): Anchor {
    const [scrollTop, clientHeight] = [this.#offsetPx, this.scroller.clientHeight];
    if (this.#isAnchorPending || clientHeight === 0) return this.#anchor;
    const preferred = preferredIndex >= 0 ? this.#item(preferredIndex) : undefined;
    const isInView = preferred && preferred.end > scrollTop && preferred.start < scrollTop + clientHeight;
    const item = isInView ? preferred : this.#virtualizer.getVirtualItemForOffset(scrollTop);
    return item ? { index: item.index, topPx: item.start - scrollTop } : this.#anchor;
  }

  /** Heights are kept by key, so forget them when the keys come to mean other rows. */
  forgetHeights(): void {
    this.#whileDrawing(() => this.#virtualizer.measure());
  }

  /** @param revealedIndex A row that must end up in view, even if the anchor has to give way. */
  show(content: ListContent, anchor: Anchor, revealedIndex = -1): void {
    const { keys, estimatePx } = content;
    if (keys !== this.keys) {
      const scale = Math.min(1, MAX_ESTIMATED_PX / keys.reduce((total, key) => total + estimatePx(key), 0));
      this.#virtualizer.setOptions({
        ...this.#virtualizer.options,
        count: keys.length,
        getItemKey: (index) => keys[index],
        estimateSize: (index) => Math.max(1, Math.floor(estimatePx(keys[index]) * scale)),
      });
    }
    this.#content = content;
    if (revealedIndex < 0 || Math.abs(revealedIndex - anchor.index) < MAX_DRAWN_ROWS / 3) this.#draw(anchor);
    else this.#draw({ index: revealedIndex, topPx: Math.round(this.scroller.clientHeight * REVEAL_AT) });
    if (revealedIndex >= 0) this.reveal(revealedIndex);
  }

  /** Scrolls this list alone, and only if the row is not wholly in view. `nearest` scrolls as little as it can. */
  reveal(index: number, { nearest = false } = {}): void {
    const viewportPx = this.scroller.clientHeight;
    const lowestTopPx = () => Math.max(0, viewportPx - (this.#item(index)?.size ?? 0));
    const topPx = (this.#item(index)?.start ?? 0) - this.#offsetPx;
    if (viewportPx > 0 && topPx >= 0 && topPx <= lowestTopPx()) return;
    const wantedPx = nearest ? Math.max(0, Math.min(topPx, viewportPx)) : Math.round(viewportPx * REVEAL_AT);
    this.#draw({ index, topPx: Math.min(wantedPx, lowestTopPx()) });
    // Only now is its height known.
    this.#draw({ index, topPx: Math.min(wantedPx, lowestTopPx()) });
  }

  /** Brings something inside a row that is taller than the viewport into view. */
  revealInside(index: number, inner: Element): void {
    const { top, bottom, height } = this.scroller.getBoundingClientRect();
    const box = inner.getBoundingClientRect();
    if (box.bottom <= bottom || height === 0) return;
    // Boxes are in screen pixels, which differ from the list's own under a scaled parent.
    const shiftPx = ((box.top - top) / height - REVEAL_AT) * this.scroller.offsetHeight;
    this.#draw({ index, topPx: this.anchor(index).topPx - Math.round(shiftPx) });
  }

  destroy(): void {
    this.#life.abort();
    this.#part?.setConnected(false);
  }

  #item(index: number) {
    return this.#virtualizer.measurementsCache[Math.min(index, this.keys.length - 1)] as VirtualItem | undefined;
  }

  get #offsetPx(): number {
    return this.scroller.scrollTop + (this.#heldShiftPx ?? 0);
  }

  readonly #press = ({ target }: PointerEvent) => {
    if (target === this.scroller) this.#heldShiftPx ??= 0;
    else this.#pressedKey = this.keys[this.indexAt(target)];
  };

  readonly #releaseScrollbar = () => {
    if (this.#heldShiftPx === undefined) return;
    const anchor = this.#scrolledTo();
    this.#heldShiftPx = undefined;
    this.#drawFromEvent(anchor);
  };

  readonly #redraw = () => {
    if (!this.#isDrawing) this.#drawFromEvent(this.#scrolledTo());
  };

  /** A jump to either end of the scrollbar reaches that end of the list, whatever its rows turn out to measure. */
  #scrolledTo(): Anchor {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    const last = this.keys.length - 1;
    const isJump = this.#heldShiftPx !== undefined || !this.elementAt(last);
    if (this.#isAnchorPending || clientHeight === 0 || !isJump) return this.anchor();
    if (scrollTop === 0) return { index: 0, topPx: 0 };
    return scrollTop + clientHeight >= scrollHeight - 1 ? endOf(this.keys) : this.anchor();
  }

  #drawFromEvent(anchor: Anchor): void {
    try {
      this.#draw(anchor);
    } catch (error) {
      this.#listener.crash(error);
    }
  }

  #whileDrawing(work: () => void): void {
    this.#isDrawing = true;
    try {
      work();
    } finally {
      this.#isDrawing = false;
    }
  }

  #draw(anchor: Anchor): void {
    const { scroller } = this;
    const virtualizer = this.#virtualizer;
    const { clientWidth: width, clientHeight: height } = scroller;
    this.#anchor = anchor;
    this.#isAnchorPending = true;
    if (height === 0) return;
    if (!this.#drawnKeys.includes(this.keys[anchor.index])) void this.#postponeOverscan();
    this.#whileDrawing(() => {
      let offsetPx = 0;
      virtualizer.scrollRect = { width, height };
      for (let pass = 1; pass <= MAX_PASSES; pass++) {
        const totalPx = virtualizer.getTotalSize();
        offsetPx = Math.max(0, Math.min((this.#item(anchor.index)?.start ?? 0) - anchor.topPx, totalPx - height));
        virtualizer.scrollOffset = offsetPx;
        const indexes = this.#indexesAround(virtualizer.calculateRange());
        if (this.#heldShiftPx === undefined) this.#canvas.style.height = `${totalPx}px`;
        else this.#heldShiftPx = offsetPx - scroller.scrollTop;
        this.#window.style.top = `${(this.#item(indexes[0] ?? 0)?.start ?? 0) - (this.#heldShiftPx ?? 0)}px`;
        this.#renderRows(indexes);
        if (pass === MAX_PASSES || !this.#measure()) break;
      }
      // Writing it needlessly would stop a fling.
      if (Math.abs(this.#offsetPx - offsetPx) >= 1) scroller.scrollTop = offsetPx;
    });
    this.#isAnchorPending = false;
    this.#notePosition();
    this.#listener.drawn();
  }

  #notePosition(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    this.#anchor = this.anchor();
    if (clientHeight === 0) return;
    this.isAtEnd = scrollTop + clientHeight >= scrollHeight - END_SLACK_PX;
    if (this.isAtEnd) this.#listener.reachedEnd?.();
  }

  async #postponeOverscan(): Promise<void> {
    if (this.#overscanPx === 0) return;
    this.#overscanPx = 0;
    await afterPaint().then(nextFrame);
    this.#overscanPx = OVERSCAN_PX;
    if (!this.#life.signal.aborted) this.#redraw();
  }

  #indexesAround(range: Pick<Range, 'startIndex' | 'endIndex'> | null): number[] {
    if (!range) return [];
    const { startIndex, endIndex } = range;
    const indexAtPx = (offsetPx: number) => this.#virtualizer.getVirtualItemForOffset(offsetPx)!.index;
    let first = Math.max(indexAtPx(this.#item(startIndex)!.start - this.#overscanPx), startIndex - MAX_DRAWN_ROWS / 10);
    let last = Math.min(indexAtPx(this.#item(endIndex)!.end - 1 + this.#overscanPx), first + MAX_DRAWN_ROWS - 1);
    // Removing the row where a selection starts would lose the selection.
    const pressed =
      this.scroller.ownerDocument.getSelection()?.type === 'Range' && this.#drawnIndexOf(this.#pressedKey);
    if (pressed !== false && Math.max(last, pressed) - Math.min(first, pressed) < MAX_DRAWN_ROWS / 2) {
      [first, last] = [Math.min(first, pressed), Math.max(last, pressed)];
    }
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  }

  #drawnIndexOf(key: number): number | false {
    return this.elements.map((element) => this.indexAt(element)).find((index) => this.keys[index] === key) ?? false;
  }

  #renderRows(indexes: number[]): void {
    const content = this.#content;
    const { keys } = content;
    const row = (index: number) =>
      html`<div class="row" role="listitem" data-index=${index} aria-posinset=${index + 1} aria-setsize=${keys.length}>
        ${guard([content], () => content.renderRow(keys[index]))}
      </div>`;
    this.#drawnKeys = indexes.map((index) => keys[index]);
    this.#part = render(
      repeat(indexes, (index) => keys[index], row),
      this.#window,
    );
    this.#part.setConnected(true);
  }

  /** Returns whether any row's height was not as thought. */
  #measure(): boolean {
    const changed = this.elements
      .map((element) => [this.indexAt(element), element.offsetHeight])
      .filter(([index, heightPx]) => heightPx !== this.#item(index)!.size);
    for (const [index, heightPx] of changed) this.#virtualizer.resizeItem(index, heightPx);
    return changed.length > 0;
  }
}
