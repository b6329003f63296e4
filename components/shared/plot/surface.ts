// The entry to the code that is loaded on demand: uPlot, the canvas and the cursor.
import type { Locale } from '../../../src/text/locale.js';
import { isPrinting } from '../host/printing.js';
import { drawPlot, type Appearance, type Drawing } from './canvas.js';
import { Cursor } from './cursor.js';
import type { PlotSpec } from '../../../src/plot/spec.js';

/** Smaller than this, the axes leave nothing to draw on. */
const MIN_WIDTH_PX = 90;
const MIN_HEIGHT_PX = 40;
const LABEL_EM = 0.85;

function readAppearance(box: HTMLElement): Appearance {
  const { fontFamily, fontSize, color } = getComputedStyle(box);
  const colorOf = (probe: Element) => getComputedStyle(probe).color;
  const [warning, grid, ...probes] = box.querySelectorAll<HTMLElement>('.plot-probe');
  return {
    widthPx: box.clientWidth,
    heightPx: box.clientHeight,
    fontFamily,
    fontPx: Math.round(parseFloat(fontSize) * LABEL_EM),
    grid: colorOf(grid),
    text: color,
    warning: colorOf(warning),
    colors: Object.fromEntries(probes.map((probe) => [Number(probe.dataset.color), colorOf(probe)])),
  };
}

/** The canvas and cursor inside one box, until `signal` aborts. */
export class Surface {
  readonly #cursor: Cursor;
  #drawing?: Drawing;
  #drawnFor?: { spec: PlotSpec; appearance: string };

  constructor(
    readonly box: HTMLElement,
    readonly signal: AbortSignal,
  ) {
    this.#cursor = new Cursor(box, signal);
    signal.addEventListener('abort', () => this.#drawing?.plot.destroy());
  }

  /** Does nothing when neither the spec nor the box has changed. */
  async draw(spec: PlotSpec, locale: Locale): Promise<void> {
    const appearance = readAppearance(this.box);
    const key = JSON.stringify([appearance, devicePixelRatio]);
    if (this.#drawnFor?.spec === spec && this.#drawnFor.appearance === key) return;
    if (appearance.widthPx < MIN_WIDTH_PX || appearance.heightPx < MIN_HEIGHT_PX) return;
    this.#drawnFor = { spec, appearance: key };

    // Waits until other plots with new data have measured too, so that the page is laid out once for all of them.
    if (!isPrinting()) await Promise.resolve();
    if (this.signal.aborted) return;
    this.#drawing?.plot.destroy();
    const drawing = (this.#drawing = drawPlot(spec, appearance));
    const { style } = this.box.querySelector<HTMLElement>('.plot-area')!;
    for (const [name, px] of Object.entries(drawing.area)) style.setProperty(name, `${px}px`);

    // uPlot paints in a microtask. Printing cannot wait for that, and an empty batch makes it paint now.
    if (isPrinting()) drawing.plot.batch(() => {});
    else await Promise.resolve();
    if (this.signal.aborted) return;
    this.box.querySelector('.plot-canvas')!.replaceChildren(drawing.plot.root);
    this.#cursor.show({ spec, drawing, locale });
  }

  showCrosshair(x: number | undefined): void {
    this.#cursor.followHost(x);
  }

  highlight(seriesIndex: number | undefined): void {
    const plot = this.#drawing?.plot;
    plot?.setSeries(seriesIndex === undefined ? null : plot.series.length - 1 - seriesIndex, { focus: true });
  }
}
