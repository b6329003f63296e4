import { clamp } from '../../src/conversation/timeline/scale.js';
import { LANE_COUNT } from '../../src/conversation/model/vocabulary.js';

/** Shapes on the icons' 16 by 16 grid, shared by the canvas and its legend. */
export const FAILURE_SHAPE = 'M4 5h8l-4 6z';
export const MISS_SHAPE = 'm8 4 4 4-4 4-4-4z';

/** The custom properties that the canvas uses, each with the system colour that replaces it in forced colours. */
const COLOURS = {
  text: 'CanvasText',
  muted: 'CanvasText',
  surface: 'Canvas',
  border: 'GrayText',
  grid: 'transparent',
  tint: 'transparent',
  accent: 'Highlight',
  failure: 'LinkText',
  warning: 'LinkText',
  hit: 'Highlight',
};
const FONT_PX = 11;
const FLAG_PX = 10;
const MAX_MEASURED_TEXTS = 2000;

export type Palette = Record<keyof typeof COLOURS, string> & { lanes: string[]; fontFamily: string };

const LANE_NAMES = Array.from({ length: LANE_COUNT }, (_, lane) => `lane-${lane}`);
const PROBED_NAMES = [...Object.keys(COLOURS), ...LANE_NAMES];

/** An empty element in each colour. The properties can hold what only CSS can work out, such as `light-dark()`. */
export function paletteProbes(): HTMLElement[] {
  return PROBED_NAMES.map((name) => {
    const probe = document.createElement('i');
    probe.style.color = `var(--_${name})`;
    return probe;
  });
}

/** @param probes The parent of the `paletteProbes`. */
export function readPalette(probes: Element): Palette {
  const isForced = matchMedia('(forced-colors: active)').matches;
  const read = (name: string, forced: string) =>
    isForced ? forced : getComputedStyle(probes.children[PROBED_NAMES.indexOf(name)]).color;
  return {
    ...(Object.fromEntries(
      Object.entries(COLOURS).map(([name, forced]) => [name, read(name, forced)]),
    ) as typeof COLOURS),
    lanes: LANE_NAMES.map((name) => read(name, 'CanvasText')),
    fontFamily: getComputedStyle(probes).fontFamily,
  };
}

/** Draws in CSS pixels, with edges on device pixels. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  #pixelRatio = 1;
  #widthPx = 0;
  #colour = '';
  #alpha = NaN;
  readonly #shapes: Record<string, Path2D> = {};
  #lastShape = { x: NaN, y: NaN };
  readonly #textWidths = new Map<string, number>();

  constructor(readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d')!;
  }

  /** Starts a frame. `pixelRatio` is the number of device pixels in a CSS pixel. */
  clear(widthPx: number, heightPx: number, pixelRatio: number, fontFamily: string): void {
    const { canvas, context } = this;
    const [width, height] = [Math.round(widthPx * pixelRatio), Math.round(heightPx * pixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.height = `${heightPx}px`;
    [this.#pixelRatio, this.#widthPx, this.#colour, this.#alpha] = [pixelRatio, widthPx, '', NaN];
    this.#lastShape.y = NaN;
    context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    context.clearRect(0, 0, widthPx + 1, heightPx + 1);
    context.font = `${FONT_PX}px ${fontFamily}`;
    context.textBaseline = 'middle';
    if (this.#textWidths.size > MAX_MEASURED_TEXTS) this.#textWidths.clear();
  }

  /**
   * Sets the colour for what is drawn next, if it changed: parsing a colour costs more than drawing a small rectangle.
   */
  ink(colour: string, alpha = 1): this {
    if (colour !== this.#colour) this.context.fillStyle = this.context.strokeStyle = this.#colour = colour;
    if (alpha !== this.#alpha) this.context.globalAlpha = this.#alpha = alpha;
    return this;
  }

  /**
   * Fills a rectangle. Edges far outside the canvas are moved to just outside it, since at high zoom their coordinates
   * are too large to draw precisely.
   */
  fill(left: number, top: number, right: number, bottom: number): void {
    const x = this.#snap(clamp(left, -9, this.#widthPx + 9));
    const y = this.#snap(top);
    const width = this.#snap(clamp(right, -9, this.#widthPx + 9)) - x;
    this.context.fillRect(
      x,
      y,
      Math.max(width, 1 / this.#pixelRatio),
      Math.max(this.#snap(bottom) - y, 1 / this.#pixelRatio),
    );
  }

  /** A border just inside a rectangle. */
  outline(left: number, top: number, right: number, bottom: number, linePx = 1): void {
    this.fill(left, top, right, top + linePx);
    this.fill(left, bottom - linePx, right, bottom);
    this.fill(left, top, left + linePx, bottom);
    this.fill(right - linePx, top, right, bottom);
  }

  /** An icon's path, centred on a point. */
  shape(path: string, x: number, y: number, paint: 'fill' | 'stroke' = 'fill'): void {
    this.context.lineWidth = 1.4;
    this.context.translate(x - 8, y - 8);
    this.context[paint]((this.#shapes[path] ??= new Path2D(path)));
    this.context.translate(8 - x, 8 - y);
  }

  /** A shape that is left out where it would touch the one before: a row of them would be a blur, and slow. */
  flag(path: string, x: number, y: number, paint?: 'fill' | 'stroke'): void {
    const last = this.#lastShape;
    if (y === last.y && x > last.x && x < last.x + FLAG_PX) return;
    this.#lastShape = { x, y };
    this.shape(path, x, y, paint);
  }

  measure(text: string): number {
    let widthPx = this.#textWidths.get(text);
    if (widthPx === undefined) this.#textWidths.set(text, (widthPx = this.context.measureText(text).width));
    return widthPx;
  }

  /** Text from `x`, shortened to end by `right`. Returns where it ends. */
  text(text: string, x: number, y: number, right = Infinity): number {
    const widthPx = this.measure(text);
    const roomPx = Math.min(right - x, widthPx);
    const kept = Math.floor((text.length * (roomPx - FONT_PX / 2)) / widthPx);
    if (roomPx < widthPx && kept < 3) return right;
    const shown = roomPx < widthPx ? `${text.slice(0, kept).replace(/[\s\ud800-\udbff]$/, '')}…` : text;
    this.context.fillText(shown, this.#snap(x), this.#snap(y + 0.5), roomPx + 2);
    return x + roomPx;
  }

  /** Draws a fixed label. It is squeezed to fit, not shortened, so that a long translation is still whole. */
  label(text: string, x: number, y: number, right: number): void {
    this.context.fillText(text, this.#snap(x), this.#snap(y + 0.5), right - x);
  }

  /** Runs `draw` without letting it leave a rectangle. */
  within(left: number, top: number, right: number, bottom: number, draw: () => void): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    draw();
    context.restore();
    [this.#colour, this.#alpha] = ['', NaN];
  }

  #snap(value: number): number {
    return Math.round(value * this.#pixelRatio) / this.#pixelRatio;
  }
}
