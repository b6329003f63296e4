import type { RowList } from './row-list.js';

const CONTROLS = 'button, a[href], .full';
const PAGE_ROWS = 10;

const headOf = (row: HTMLElement) => row.querySelector<HTMLElement>('.head') ?? row;

/** Arrow keys move between rows, and Tab visits only the current one, so that it also leads out of a long list. */
export class RowFocus {
  /** The key of the row that the reader is at. */
  activeKey = -1;
  /** The focus is in the list, or was until its row was removed. */
  #hasFocus = false;
  readonly #list: RowList;

  constructor(list: RowList) {
    this.#list = list;
  }

  get activeIndex(): number {
    return this.#list.keys.indexOf(this.activeKey);
  }

  focus(index: number): void {
    const row = this.#list.elementAt(index);
    this.activeKey = this.#list.keys[index];
    this.markTabStops();
    (row ? headOf(row) : this.#list.scroller).focus({ preventScroll: true });
  }

  markTabStops(): void {
    const list = this.#list;
    const rows = list.elements;
    const active = rows.find((row) => list.keys[list.indexAt(row)] === this.activeKey);
    const current = active ?? list.elementAt(list.anchor().index);
    for (const row of rows) {
      for (const control of [headOf(row), ...row.querySelectorAll<HTMLElement>(CONTROLS)]) {
        const tabIndex = String(row === current ? 0 : -1);
        if (control.getAttribute('tabindex') !== tabIndex) control.setAttribute('tabindex', tabIndex);
      }
    }
    const { activeElement, body } = list.scroller.ownerDocument;
    if (this.#hasFocus && activeElement === body) list.scroller.focus({ preventScroll: true });
  }

  onFocusIn({ target }: FocusEvent): void {
    this.#hasFocus = true;
    this.activeKey = this.#list.keys[this.#list.indexAt(target)] ?? this.activeKey;
    this.markTabStops();
  }

  onFocusOut({ target }: FocusEvent): void {
    // Chromium also fires this while a focused row is being removed, which shows only afterwards.
    queueMicrotask(() => {
      if ((target as Element).isConnected) this.#hasFocus = this.#list.scroller.matches(':focus-within');
    });
  }

  onKeyDown(event: KeyboardEvent): void {
    const { key, target, altKey, metaKey, shiftKey } = event;
    // A full text scrolls by itself.
    if (altKey || metaKey || shiftKey || (target as Element).matches('.full')) return;
    const list = this.#list;
    const at = list.indexAt(target);
    const moves: Record<string, number | undefined> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE_ROWS,
      PageUp: -PAGE_ROWS,
      End: Infinity,
      Home: -Infinity,
    };
    const move = moves[key];
    if (move === undefined) return this.#unfoldByKey(event);
    event.preventDefault();
    if (Number.isFinite(move) && at >= 0 && this.#scrollThrough(at, move)) return;
    const from = at < 0 ? list.anchor(this.activeIndex).index : at;
    const index = Math.max(0, Math.min(from + move, list.keys.length - 1));
    list.reveal(index, { nearest: true });
    this.focus(index);
  }

  /** A row that is taller than the viewport is read to its end before the focus leaves it. */
  #scrollThrough(index: number, move: number): boolean {
    const { scroller } = this.#list;
    const { index: inView, topPx } = this.#list.anchor(index);
    const heightPx = this.#list.elementAt(index)?.offsetHeight ?? 0;
    const hiddenPx = move > 0 ? topPx + heightPx - scroller.clientHeight : -topPx;
    if (inView !== index || heightPx <= scroller.clientHeight || hiddenPx <= 1) return false;
    scroller.scrollTop += Math.sign(move) * Math.min(hiddenPx, scroller.clientHeight / 2);
    return true;
  }

  #unfoldByKey(event: KeyboardEvent): void {
    const head = event.target as HTMLElement;
    if (!['ArrowLeft', 'ArrowRight'].includes(event.key) || !head.matches('.head[aria-expanded]')) return;
    event.preventDefault();
    const opens = (event.key === 'ArrowRight') === (getComputedStyle(head).direction === 'ltr');
    if (head.getAttribute('aria-expanded') !== String(opens)) head.click();
  }
}
