import { html, type LitElement, type ReactiveController, type TemplateResult } from 'lit';
import { Deferred, SCRIPT_FAILED } from '../../../src/async/deferred.js';
import type { Locale } from '../../../src/text/locale.js';
import { renderMessage } from '../ui/messages.js';
import { watchDisplay } from '../host/display.js';
import { watchSize } from '../host/watch-size.js';
import { isPrinting } from '../host/printing.js';
import type { PlotSpec } from '../../../src/plot/spec.js';
import type { Surface } from './surface.js';

/** What a plot needs of its widget. */
export interface PlotContext {
  isOnScreen(): boolean;
  locale(): Locale;
  crash(error: unknown): void;
  /** Gets the plot's width before each drawing. Returns true if the widget will update with another spec for it. */
  fitWidth?(widthPx: number): boolean;
  /** The x value at which the host wants a line. */
  crosshair?(): number | undefined;
}

const library = new Deferred(() => import('./surface.js'));

/** Call it when the data starts loading, so that the two load in parallel. */
export const loadPlotLibrary = () => library.tryLoad();

/**
 * A widget's one plot. Put `render(spec)` in its content and `plotStyles` in its styles, and return `drawn` from its
 * `drawn()`.
 */
export class Plot implements ReactiveController {
  drawn?: Promise<void>;
  #spec?: PlotSpec;
  #mounted?: { box: HTMLElement; stop: AbortController; surface?: Surface };
  #wantsFocus = false;
  /** A message stands in for the plot, since its script did not load. */
  #isMissing = false;

  constructor(
    readonly host: LitElement,
    readonly context: PlotContext,
  ) {
    host.addController(this);
  }

  render(spec: PlotSpec): TemplateResult {
    if (this.#isMissing && spec !== this.#spec) void this.#loadLibrary();
    this.#spec = spec;
    if (this.#isMissing) return renderMessage(SCRIPT_FAILED(this.context.locale()));
    const { msg } = this.context.locale();
    const colors = [...new Set(spec.series.map(({ look }) => look.color))];
    const keys = spec.onBrush
      ? msg('Arrow keys read the values. Shift with arrow keys selects, Enter zooms in, and Backspace goes back.')
      : msg('Arrow keys read the values, and Enter selects.');
    return html`<div
      class="plot"
      part="plot"
      role="slider"
      tabindex="0"
      aria-label=${spec.label}
      aria-description=${keys}
      aria-valuemin="0"
      aria-valuemax=${spec.xs.length - 1}
      aria-valuenow="0"
    >
      <i class="plot-probe plot-warning"></i><i class="plot-probe plot-grid"></i>
      ${colors.map((color) => html`<i class="plot-probe series-${color}" data-color=${color}></i>`)}
      <div class="plot-canvas"></div>
      <div class="plot-area"></div>
    </div>`;
  }

  /** Dims all series but this one. Undefined shows all again. */
  highlight(seriesIndex: number | undefined): void {
    this.#mounted?.surface?.highlight(seriesIndex);
  }

  /**
   * Takes the focus when next shown, unless the reader has moved it. Loading a range removes the plot, and its focus.
   */
  takeFocus(): void {
    this.#wantsFocus = true;
  }

  hostUpdate(): void {
    if (this.#mounted?.box.matches(':focus')) this.takeFocus();
  }

  hostUpdated(): void {
    const box = this.host.renderRoot.querySelector<HTMLElement>('.plot');
    if (box !== this.#mounted?.box) this.#unmount();
    if (!box) return;
    const { activeElement, body } = this.host.ownerDocument;
    if (this.#wantsFocus && (activeElement === body || box.closest('.frame:focus'))) box.focus({ preventScroll: true });
    this.#wantsFocus = false;
    if (!this.#mounted) {
      this.#mounted = { box, stop: new AbortController() };
      watchSize(box, () => this.#draw(), this.#mounted.stop.signal);
      watchDisplay(() => this.#draw(), this.#mounted.stop.signal);
    }
    this.#draw();
  }

  hostDisconnected(): void {
    this.#unmount();
    this.#wantsFocus = false;
  }

  #unmount(): void {
    this.#mounted?.stop.abort();
    this.#mounted = undefined;
  }

  async #loadLibrary(): Promise<void> {
    const isMissing = !(await loadPlotLibrary());
    if (isMissing === this.#isMissing) return;
    this.#isMissing = isMissing;
    this.host.requestUpdate();
    await this.host.updateComplete;
  }

  #draw(): void {
    const mounted = this.#mounted;
    if (!mounted) return;
    // Printing cannot wait for the library, so a plot that is off screen fetches it too.
    if (!this.context.isOnScreen()) return void this.#loadLibrary();
    const earlier = this.drawn;
    const draw = async () => {
      if (!isPrinting()) await Promise.all([this.#loadLibrary(), earlier]);
      const changesSpec = mounted === this.#mounted && this.context.fitWidth?.(mounted.box.clientWidth);
      if (changesSpec && !isPrinting()) await this.host.updateComplete;
      if (mounted !== this.#mounted || !this.#spec || !library.isLoaded) return;
      mounted.surface ??= new library.module.Surface(mounted.box, mounted.stop.signal);
      mounted.surface.showCrosshair(this.context.crosshair?.());
      await mounted.surface.draw(this.#spec, this.context.locale());
    };
    this.drawn = draw().catch((error: unknown) => this.context.crash(error));
  }
}
