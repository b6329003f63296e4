import { html, type LitElement, type TemplateResult } from 'lit';
import type { Locale } from '../../src/text/locale.js';
import { icon } from '../shared/ui/icons.js';

/** The panes around the transcript, which takes the room that they leave. Each is the element with that `part`. */
export type Pane = 'list' | 'timeline' | 'side';

const BOX = 'M2 3h12v10H2z';
const ICONS = { list: `${BOX}M6 3v10`, timeline: `${BOX}M2 6.5h12`, side: `${BOX}M10 3v10` };
/** In percent of the room that the pane shares. */
const USUAL_SIZES = { list: 19, timeline: 33, side: 38 };
const [MIN_SIZE, MAX_SIZE, KEY_STEP] = [10, 80, 4];
/** A pane that is dragged to less than this collapses. */
const COLLAPSE_PX = 48;

const nameOf = ({ msg }: Locale, pane: Pane) =>
  ({ list: msg('Conversations'), timeline: msg('Timeline'), side: msg('Insights and evidence') })[pane];

/** The sizes that the reader gave the panes, and which of them are collapsed. */
export class Panes {
  readonly #sizes = new Map<Pane, number>();
  readonly #collapsed = new Set<Pane>();

  constructor(readonly host: LitElement) {}

  /** For the explorer's frame. */
  get classes(): string {
    return [...this.#collapsed].map((pane) => `no-${pane}`).join(' ');
  }

  /** The custom properties for the explorer's frame. A pane that was never resized has the styles' own size. */
  get sizes(): Record<string, string | undefined> {
    const sizeOf = (pane: Pane) => (this.#sizes.has(pane) ? `${this.#sizes.get(pane)}%` : undefined);
    return { '--_list-size': sizeOf('list'), '--_timeline-size': sizeOf('timeline'), '--_side-size': sizeOf('side') };
  }

  show(pane: Pane, isShown = true): void {
    if (isShown) this.#collapsed.delete(pane);
    else this.#collapsed.add(pane);
    this.host.requestUpdate();
  }

  renderToggle(locale: Locale, pane: Pane): TemplateResult {
    const isShown = !this.#collapsed.has(pane);
    const name = nameOf(locale, pane);
    return html`<button
      class="quiet toggle for-${pane}"
      title=${name}
      aria-label=${name}
      aria-expanded=${isShown}
      @click=${() => this.show(pane, !isShown)}
    >
      ${icon(ICONS[pane])}
    </button>`;
  }

  renderDivider(locale: Locale, pane: Pane): TemplateResult {
    return html`<div
      class="divider for-${pane}"
      role="separator"
      tabindex="0"
      title=${locale.msg('Drag, or use the arrow keys, to resize. Enter collapses.')}
      aria-label=${nameOf(locale, pane)}
      aria-orientation=${pane === 'timeline' ? 'horizontal' : 'vertical'}
      aria-valuemin=${MIN_SIZE}
      aria-valuemax=${MAX_SIZE}
      aria-valuenow=${Math.round(this.#sizes.get(pane) ?? USUAL_SIZES[pane])}
      @pointerdown=${(event: PointerEvent) => this.#drag(pane, event)}
      @keydown=${(event: KeyboardEvent) => this.#onKey(pane, event)}
      @dblclick=${() => this.#resize(pane, undefined)}
    ></div>`;
  }

  #resize(pane: Pane, size: number | undefined): void {
    if (size === undefined) this.#sizes.delete(pane);
    else this.#sizes.set(pane, Math.max(MIN_SIZE, Math.min(size, MAX_SIZE)));
    this.host.requestUpdate();
  }

  /** `growth` is 1 if the pane grows as its divider moves right or down, and else -1. */
  #measure(pane: Pane): { sizePx: number; roomPx: number; growth: number } {
    const element = this.host.renderRoot.querySelector(`[part=${pane}]`)!;
    const extent = pane === 'timeline' ? 'height' : 'width';
    const isOnRight = pane !== 'timeline' && (pane === 'side') !== element.matches(':dir(rtl)');
    return {
      sizePx: element.getBoundingClientRect()[extent],
      roomPx: element.parentElement!.getBoundingClientRect()[extent],
      growth: isOnRight ? -1 : 1,
    };
  }

  #drag(pane: Pane, start: PointerEvent): void {
    if (start.button > 0) return;
    const divider = start.currentTarget as HTMLElement;
    const { sizePx, roomPx, growth } = this.#measure(pane);
    const sizeBefore = this.#sizes.get(pane);
    const axis = pane === 'timeline' ? 'clientY' : 'clientX';
    const wantedPx = (event: PointerEvent) => sizePx + growth * (event[axis] - start[axis]);
    const dragging = new AbortController();
    const end = (event: PointerEvent) => {
      dragging.abort();
      if (event.type !== 'pointerup' || wantedPx(event) >= COLLAPSE_PX) return;
      this.#resize(pane, sizeBefore);
      this.#collapse(pane);
    };
    if (start.isTrusted) divider.setPointerCapture(start.pointerId);
    divider.addEventListener('pointermove', (event) => this.#resize(pane, (100 * wantedPx(event)) / roomPx), dragging);
    divider.addEventListener('pointerup', end, dragging);
    divider.addEventListener('pointercancel', end, dragging);
  }

  #onKey(pane: Pane, event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { sizePx, roomPx, growth } = this.#measure(pane);
    const size = (100 * sizePx) / roomPx;
    const [back, forward] = pane === 'timeline' ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'];
    const sizeByKey = {
      [back]: size - growth * KEY_STEP,
      [forward]: size + growth * KEY_STEP,
      Home: MIN_SIZE,
      End: MAX_SIZE,
    };
    if (event.key === 'Enter') this.#collapse(pane);
    else if (event.key in sizeByKey) this.#resize(pane, sizeByKey[event.key]);
    else return;
    event.preventDefault();
  }

  /** The divider goes with its pane, so the focus moves to the button that brings them back. */
  #collapse(pane: Pane): void {
    this.host.renderRoot.querySelector<HTMLElement>(`.toggle.for-${pane}`)!.focus({ preventScroll: true });
    this.show(pane, false);
  }
}
