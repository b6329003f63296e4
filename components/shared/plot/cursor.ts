import { html, nothing, render } from 'lit';
import type { Locale } from '../../../src/text/locale.js';
import { styleProps } from '../ui/style-props.js';
import type { Drawing } from './canvas.js';
import { spokenText, tooltipContent } from './readout.js';
import type { PlotSpec } from '../../../src/plot/spec.js';

const MIN_DRAG_PX = 6;
const MAX_DOTS = 12;
const TOOLTIP_GAP_PX = 12;

export interface CursorView {
  spec: PlotSpec;
  drawing: Drawing;
  locale: Locale;
}

const cursors = new Set<Cursor>();

/** The pointer, the keys and the tooltip of one plot. */
export class Cursor {
  #view?: CursorView;
  /** The point under the cursor. */
  #index?: number;
  /** The point where a drag, or a Shift selection, began. */
  #anchor?: number;
  #pressedAt?: { clientX: number; index: number };
  /** The x value under another plot's cursor. */
  #sharedX?: number;
  /** The x value under a cursor that only the host knows of. */
  #hostX?: number;
  readonly #area: HTMLElement;

  constructor(
    readonly box: HTMLElement,
    signal: AbortSignal,
  ) {
    this.#area = box.querySelector('.plot-area')!;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ) => box.addEventListener(type, (event) => this.#view && listener(event), { signal });
    on('pointerdown', (event) => this.#press(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', () => this.#release());
    // Lifting a finger also fires this, and the tooltip should stay then.
    on('pointerleave', ({ pointerType }) => pointerType !== 'touch' && this.#clear());
    on('pointercancel', () => this.#clear());
    on('blur', () => this.#clear());
    on('focus', () => box.matches(':focus-visible') && this.#moveTo(this.#index ?? this.#defaultIndex()));
    on('dblclick', () => this.#view?.spec.onBack?.());
    on('keydown', (event) => this.#handleKey(event) && event.preventDefault());
    cursors.add(this);
    signal.addEventListener('abort', () => {
      this.#clear();
      cursors.delete(this);
    });
  }

  show(view: CursorView): void {
    this.#view = view;
    const lastIndex = view.spec.xs.length - 1;
    if (Math.max(this.#index ?? 0, this.#anchor ?? 0, this.#pressedAt?.index ?? 0) > lastIndex) this.#clear();
    this.#render();
  }

  followHost(x: number | undefined): void {
    if (x === this.#hostX) return;
    this.#hostX = x;
    this.#render();
  }

  /** The point nearest the pointer. It works from a fraction of the width, which stays right under a CSS scale. */
  #indexAt({ clientX }: PointerEvent): number {
    const { spec, drawing } = this.#view!;
    const { left, width } = this.#area.getBoundingClientRect();
    const [min, max] = spec.xRange;
    const x = min + ((clientX - left) / width) * (max - min);
    return spec.xEdges ? spec.xEdges.slice(1, -1).filter((edge) => edge <= x).length : drawing.plot.valToIdx(x);
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.#anchor = undefined;
    this.#pressedAt = { clientX: event.clientX, index: this.#indexAt(event) };
    // Only a real pointer can be captured.
    if (event.isTrusted) this.box.setPointerCapture(event.pointerId);
    this.#moveTo(this.#pressedAt.index);
  }

  #move(event: PointerEvent): void {
    const pressedAt = this.#pressedAt;
    const isDrag = pressedAt && this.#view?.spec.onBrush && Math.abs(event.clientX - pressedAt.clientX) >= MIN_DRAG_PX;
    const index = this.#indexAt(event);
    if (isDrag) this.#anchor = pressedAt.index;
    if (isDrag || index !== this.#index) this.#moveTo(index);
  }

  #release(): void {
    if (this.#pressedAt) this.#confirm();
    this.#pressedAt = undefined;
  }

  #confirm(): void {
    const [index, anchor, spec] = [this.#index, this.#anchor, this.#view?.spec];
    if (index === undefined) return;
    if (anchor === undefined) return spec?.onPick?.(index);
    this.#clear();
    spec?.onBrush?.(Math.min(anchor, index), Math.max(anchor, index));
  }

  #hasData(index: number): boolean {
    return this.#view!.spec.series.some(({ values }) => values[index] !== null);
  }

  /** Where the keyboard starts: at the selected point, or else at the last one with data. */
  #defaultIndex(): number {
    const { selectedIndex, xs } = this.#view!.spec;
    return (
      selectedIndex ??
      Math.max(
        0,
        xs.findLastIndex((_, index) => this.#hasData(index)),
      )
    );
  }

  /** Returns true if it handled the key. */
  #handleKey({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey) return false;
    const { xs, onBrush, onPick, onBack } = this.#view!.spec;
    const index = this.#index ?? this.#defaultIndex();
    const target = new Map([
      ['ArrowLeft', Math.max(0, index - 1)],
      ['ArrowRight', Math.min(xs.length - 1, index + 1)],
      ['ArrowDown', xs.findLastIndex((_, other) => other < index && this.#hasData(other))],
      ['ArrowUp', xs.findIndex((_, other) => other > index && this.#hasData(other))],
      ['Home', 0],
      ['End', xs.length - 1],
    ]).get(key);

    if (target !== undefined) {
      this.#anchor = shiftKey && onBrush ? (this.#anchor ?? index) : undefined;
      this.#moveTo(target < 0 ? index : target);
    } else if (key === 'Enter' && (onPick ?? onBrush)) {
      this.#index = index;
      if (!onPick) this.#anchor ??= index;
      this.#confirm();
    } else if (key === 'Backspace' && onBack) onBack();
    else if (key === 'Escape' && this.#index !== undefined) this.#clear();
    else return false;
    return true;
  }

  #clear(): void {
    this.#anchor = this.#pressedAt = undefined;
    if (this.#index !== undefined) this.#moveTo(undefined);
  }

  #moveTo(index: number | undefined): void {
    const spec = this.#view?.spec;
    const hasMoved = index !== this.#index;
    this.#index = index;
    if (hasMoved) spec?.onHover?.(spec.xs[index ?? -1]);
    for (const cursor of cursors) {
      if (cursor !== this && !(spec?.cursorGroup && cursor.#view?.spec.cursorGroup === spec.cursorGroup)) continue;
      cursor.#sharedX = cursor === this || index === undefined ? undefined : spec?.xs[index];
      cursor.#render();
    }
  }

  #render(): void {
    if (!this.#view) return;
    const { spec, drawing, locale } = this.#view;
    const { xs, xEdges, xRange, selectedIndex } = spec;
    const [index, anchor] = [this.#index, this.#anchor];
    const { width, height } = drawing.area;
    const toPx = (x: number) => ((x - xRange[0]) / (xRange[1] - xRange[0])) * width;
    const line = (name: string, x: number | undefined) =>
      x !== undefined && x >= xRange[0] && x <= xRange[1]
        ? html`<div class=${name} ${styleProps({ left: `${Math.round(toPx(x))}px` })}></div>`
        : nothing;

    const spoken = index ?? this.#defaultIndex();
    const from = anchor === undefined ? '' : spec.describe(anchor).title;
    this.box.ariaValueNow = String(spoken);
    this.box.ariaValueText = (from && `${from} → `) + spokenText(locale, spec, spoken);

    let details: unknown = nothing;
    if (index !== undefined) {
      const halfSlotPx = width / xs.length / 2;
      const [first, last] = [Math.min(anchor ?? index, index), Math.max(anchor ?? index, index)];
      const startPx = xEdges ? toPx(xEdges[first]) : toPx(xs[first]) - halfSlotPx;
      const endPx = xEdges ? toPx(xEdges[last + 1]) : toPx(xs[last]) + halfSlotPx;
      const dots = (spec.bars ? [] : spec.series.filter(({ values }) => values[index] !== null)).slice(0, MAX_DOTS);
      details = html`
        ${
          anchor === undefined
            ? nothing
            : html`<div
                class="plot-brush"
                ${styleProps({ left: `${startPx}px`, width: `${endPx - startPx}px` })}
              ></div>`
        }
        ${dots.map(({ values, look }) => {
          const top = `${drawing.plot.valToPos(values[index]!, 'y')}px`;
          return html`<div
            class="plot-dot series-${look.color}"
            ${styleProps({ left: `${toPx(xs[index])}px`, top })}
          ></div>`;
        })}
        <div class="tooltip plot-tooltip" part="tooltip">${tooltipContent(locale, spec, index, height)}</div>
      `;
    }
    const cursorX = index === undefined ? (this.#sharedX ?? this.#hostX) : xs[index];
    render([line('plot-selected', xs[selectedIndex ?? -1]), line('plot-cursor', cursorX), details], this.#area);
    if (index !== undefined) this.#placeTooltip(toPx(xs[index]));
  }

  /** Puts the tooltip on the side of the cursor with more room, and inside the widget, which would cut it off. */
  #placeTooltip(cursorPx: number): void {
    const { left, width } = this.#view!.drawing.area;
    const tooltip = this.#area.querySelector<HTMLElement>('.plot-tooltip')!;
    const { offsetWidth } = tooltip;
    const wantedPx = cursorPx < width / 2 ? cursorPx + TOOLTIP_GAP_PX : cursorPx - TOOLTIP_GAP_PX - offsetWidth;
    tooltip.style.left = `${Math.max(-left, Math.min(wantedPx, width - offsetWidth))}px`;
  }
}
