import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { Deferred } from '../../../src/async/deferred.js';
import type { InputName } from '../../../src/inputs/names.js';
import { rangeBeforeZoom } from '../../../src/inputs/zoom.js';
import type { Metric, TokenType } from '../../../src/metrics/metric.js';
import { describeCut } from '../../../src/metrics/describe.js';
import { bucketsPerBar } from '../../../src/metrics/bars.js';
import type { Chart } from '../../../src/metrics/chart.js';
import type { LoadedChart } from '../../../src/metrics/load-chart.js';
import { zonesOf } from '../../../src/metrics/notes.js';
import { parseRange } from '../../../src/time/range.js';
import { emit } from '../base/events.js';
import { renderFrame, renderRetryButton } from '../base/frame.js';
import type { LoadController } from '../base/load-controller.js';
import { dragRange, undoDraggedRange } from '../base/range-picks.js';
import { unlessInvalid } from '../base/settings.js';
import { SubjectWatch } from '../base/subject-watch.js';
import type { Widget } from '../base/widget.js';
import { exportButton } from '../export/button.js';
import { loadPlotLibrary, Plot } from '../plot/plot.js';
import { plotStyles } from '../plot/styles.js';
import { tableStyles } from '../table/styles.js';
import { icon, SEARCH } from '../ui/icons.js';
import { lazyClick } from '../ui/lazy-button.js';
import { renderMessage } from '../ui/messages.js';
import { widgetStyles } from '../ui/styles.js';
import {
  chartHeading,
  describeEmpty,
  describeStep,
  parseScale,
  plotSpec,
  shownSeries,
  type ChartSpec,
  type ChartView,
  type Scale,
  type ShownSeries,
} from '../../../src/metrics/chart-view.js';
import { renderLegend } from './legend.js';
import { AGENT_INPUTS, metricLoader } from './metric-loader.js';
import { describeCoverage, renderMetricNotes } from './metric-notes.js';
import { metricStyles } from './metric-styles.js';
import type { NumbersTable } from './numbers-table.js';
import { chartStyles } from './styles.js';

const ZOOM_OUT = `${SEARCH}M5 7h4`;
const EXPORT_CODE = new Deferred(() => import('./export.js'));

const TABLE_CODE = new Deferred(() => import('./numbers-table.js'));

const TABLE = 'M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.6h11M6.5 3v10';
/** With more, a wide chart lists its legend at the side. */
const MAX_SERIES_BELOW = 6;

export const chartElementStyles = [widgetStyles, metricStyles, plotStyles, tableStyles, chartStyles];

type ChartHost = Widget & { scale?: string | null };

export interface ChartOptions {
  /** The metric that the element's attributes choose. Throws if they cannot be read. */
  metric(): Metric;
  /** The shared inputs that it depends on, if not those of an agent or a runtime. */
  reads?: readonly InputName[];
  /** The values of its attributes that change what is loaded. */
  ownInputs(): unknown[];
  /** May throw. */
  tokenTypes?(): TokenType[] | undefined;
  /** The MCP tool that the heading names. */
  tool?(): string;
  /** What to know about the numbers. For an empty chart, why it is empty. */
  remark?(loaded: LoadedChart): string | undefined;
  /** What to say in place of loading anything, while an input that it needs is not set. */
  idleMessage?(): string | undefined;
}

/** Loads and draws a metric of the catalog over time, with its legend, table and buttons. The element says which. */
export class ChartController implements ReactiveController {
  readonly #host: ChartHost;
  readonly #options: ChartOptions;
  readonly #loader: LoadController<LoadedChart>;
  readonly #plot: Plot;
  readonly #subject = new SubjectWatch();
  #table?: NumbersTable;
  #showsTable = false;
  #hiddenNames: ReadonlySet<string> = new Set();
  /** The reader's choice of scale, which holds until the `scale` attribute changes. */
  #pickedScale?: { isLog: boolean; attribute: ChartHost['scale'] };
  #derived?: { from: unknown[]; view: ChartView; series: ShownSeries[]; spec: ChartSpec };
  #plotWidthPx?: number;

  constructor(host: ChartHost, options: ChartOptions) {
    this.#host = host;
    this.#options = options;
    this.#loader = metricLoader(host, {
      reads: () => options.reads ?? AGENT_INPUTS,
      ownInputs: () => options.ownInputs(),
      checkInputs: () => {
        parseScale(host.scale);
        this.#options.metric();
      },
      query: () => {
        if (options.idleMessage?.()) return undefined;
        void loadPlotLibrary();
        return { metric: this.#options.metric(), types: options.tokenTypes?.() };
      },
      drawn: () => this.#plot.drawn,
    });
    this.#plot = new Plot(host, {
      isOnScreen: () => host.surroundings.isOnScreen,
      locale: () => host.locale,
      crash: (error) => host.crash(error),
      fitWidth: (widthPx) => this.#fitWidth(widthPx),
      crosshair: () => Number(host.crosshair) || undefined,
    });
    host.addController(this);
  }

  get data(): Chart | undefined {
    return this.#loader.result?.chart;
  }

  get heading(): string {
    const { locale } = this.#host;
    const options = this.#options;
    const query = unlessInvalid(() => ({
      metric: options.metric(),
      types: options.tokenTypes?.(),
      tool: options.tool?.(),
    }));
    return query ? chartHeading(locale, query) : locale.msg('Chart');
  }

  hostUpdate(): void {
    const { inputs, scale } = this.#host;
    const options = this.#options;
    if (scale !== this.#pickedScale?.attribute) this.#pickedScale = undefined;
    if (this.#subject.hasChanged(inputs, options.reads ?? AGENT_INPUTS, options.ownInputs()))
      this.#hiddenNames = new Set();
  }

  render(): TemplateResult {
    const host = this.#host;
    const loaded = this.#loader.result;
    if (!loaded) {
      const idle = this.#options.idleMessage?.();
      return renderFrame(host, {
        idle: idle ? renderMessage(idle) : undefined,
        recovery: [renderRetryButton(host), this.#renderZoomBack()],
      });
    }
    const { isEmpty } = this.#loader;
    const { view, spec } = this.#derive(loaded);
    const step = isEmpty ? '' : describeStep(view, spec.bucketsPerPoint);
    return renderFrame(host, {
      subheading: [describeCoverage(host, loaded), step].filter(Boolean).join(' · '),
      actions: [this.#renderZoomBack(), isEmpty ? nothing : this.#renderActions(loaded)],
      content: isEmpty
        ? renderMessage(this.#options.remark?.(loaded) || describeEmpty(view))
        : this.#renderChart(loaded),
    });
  }

  get #scale(): Scale {
    const picked = this.#pickedScale;
    return picked ? (picked.isLog ? 'log' : 'linear') : parseScale(this.#host.scale);
  }

  /** What the plot, legend and table show. It is cached, since the plot redraws whenever it gets a new `spec`. */
  #derive(loaded: LoadedChart) {
    const host = this.#host;
    const { locale, inputs } = host;
    const hiddenNames = this.#hiddenNames;
    const pickedLog = this.#pickedScale?.isLog;
    const cursorGroup = inputs.scope();
    const canGoBack = !!rangeBeforeZoom(inputs);
    // The table, like the CSV file and `data`, keeps OAP's buckets.
    const widthPx = this.#showsTable ? undefined : this.#plotWidthPx;
    const step = bucketsPerBar(loaded.chart, widthPx ?? Infinity);
    const from = [loaded, locale, hiddenNames, pickedLog, host.scale, host.heading, cursorGroup, canGoBack, step];
    if (this.#derived?.from.every((value, position) => value === from[position])) return this.#derived;

    const metric = this.#options.metric();
    const view = { locale, metric, loaded, zones: zonesOf(host, loaded) };
    const series = shownSeries(view, hiddenNames);
    const visible = series.filter(({ isHidden }) => !isHidden);
    const shape = plotSpec(view, { label: host.shownHeading, series: visible, scale: this.#scale, widthPx });
    const spec: ChartSpec = {
      ...shape,
      cursorGroup,
      onHover: (atMs) => emit(host, 'oap-hover', { atMs: atMs ?? null }),
      onBrush: (first, last) => dragRange(host, inputs, { fromMs: shape.xEdges[first], toMs: shape.xEdges[last + 1] }),
      onBack: canGoBack ? () => this.#zoomBack() : undefined,
    };
    return (this.#derived = { from, view, series, spec });
  }

  #fitWidth(widthPx: number): boolean {
    const [loaded, drawn] = [this.#loader.result, this.#derived?.spec];
    if (!widthPx) return false;
    this.#plotWidthPx = widthPx;
    const changesStep = !!loaded && !!drawn?.bars && drawn.bucketsPerPoint !== bucketsPerBar(loaded.chart, widthPx);
    if (changesStep) this.#host.requestUpdate();
    return changesStep;
  }

  #zoomBack(): void {
    const host = this.#host;
    const before = rangeBeforeZoom(host.inputs);
    const nowMs = Date.now() + (this.#loader.result?.clockSkewMs ?? 0);
    try {
      undoDraggedRange(host, host.inputs, parseRange({ ...before, timeZone: host.zone }, nowMs));
    } catch (error) {
      host.crash(error);
    }
  }

  #toggleSeries(name: string, alone: boolean): void {
    const others =
      this.#loader.result?.chart.series.map((series) => series.name).filter((other) => other !== name) ?? [];
    const hidden = new Set(this.#hiddenNames);
    const isAlone = !hidden.has(name) && others.every((other) => hidden.has(other));
    if (!hidden.delete(name)) hidden.add(name);
    this.#hiddenNames = alone ? new Set(isAlone ? [] : others) : hidden;
    this.#host.requestUpdate();
  }

  #toggleTable({ NumbersTable }: typeof TABLE_CODE.module): void {
    this.#table ??= new NumbersTable(this.#host);
    this.#showsTable = !this.#showsTable;
    this.#host.requestUpdate();
  }

  #pickScale(isLog: boolean): void {
    this.#pickedScale = { isLog, attribute: this.#host.scale };
    this.#host.requestUpdate();
  }

  #renderZoomBack(): unknown {
    const label = this.#host.locale.msg('Reset zoom');
    const goBack = () => {
      this.#plot.takeFocus();
      this.#zoomBack();
    };
    return rangeBeforeZoom(this.#host.inputs)
      ? html`<button class="worded" aria-label=${label} title=${label} @click=${goBack}>
          ${icon(ZOOM_OUT)}<span>${label}</span>
        </button>`
      : nothing;
  }

  #renderActions(loaded: LoadedChart): unknown {
    const { msg } = this.#host.locale;
    const { view, spec } = this.#derive(loaded);
    const offersLog = !this.#showsTable && (spec.isLog || view.metric.unit === 'tokens');
    const [log, table] = [msg('Log scale'), msg('Show as a table')];
    return [
      offersLog
        ? html`<button
            class="quiet worded log"
            aria-label=${log}
            title=${log}
            aria-pressed=${!!spec.isLog}
            @click=${() => this.#pickScale(!spec.isLog)}
          >
            <span>${log}</span>
          </button>`
        : nothing,
      html`<button
        class="quiet"
        aria-label=${table}
        title=${table}
        aria-pressed=${this.#showsTable}
        @click=${lazyClick(this.#host.locale, TABLE_CODE, (code) => this.#toggleTable(code))}
      >
        ${icon(TABLE)}
      </button>`,
      exportButton(this.#host, EXPORT_CODE, () => ({
        view,
        scale: this.#scale,
        hiddenNames: this.#hiddenNames,
        remark: this.#options.remark?.(loaded),
        types: this.#options.tokenTypes?.(),
      })),
    ];
  }

  #renderChart(loaded: LoadedChart): TemplateResult {
    const { view, series, spec } = this.#derive(loaded);
    const { unit } = view.metric;
    const highlight = (name: string | undefined) => {
      const position = series.filter(({ isHidden }) => !isHidden).findIndex((each) => each.name === name);
      this.#plot.highlight(position < 0 ? undefined : position);
    };
    const remark = [describeCut(view.locale, loaded.cutAt), this.#options.remark?.(loaded)].join(' ');
    return html`<div class="chart ${series.length > MAX_SERIES_BELOW ? 'crowded' : ''}">
        ${this.#showsTable ? this.#table?.render(view, spec) : this.#plot.render(spec)}
        ${renderLegend(view, series, { bars: spec.bars, highlight, toggle: (name, alone) => this.#toggleSeries(name, alone) })}
      </div>
      ${renderMetricNotes(this.#host, loaded, unit, remark)}`;
  }
}
