import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { parseKeyword } from '../../../src/inputs/parse.js';
import { rangeBeforeZoom } from '../../../src/inputs/zoom.js';
import { metricOf, metricsOf, type Metric, type TokenType } from '../../../src/metrics/catalog.js';
import { chartRows } from '../../../src/metrics/chart-csv.js';
import { bucketRange, type Chart } from '../../../src/metrics/chart.js';
import type { LoadedChart } from '../../../src/metrics/load-chart.js';
import { parseRange } from '../../../src/time/range.js';
import { csvButton } from '../ui/download.js';
import { icon } from '../ui/icons.js';
import { renderMessage } from '../ui/messages.js';
import { loadPlotLibrary, Plot } from '../plot/plot.js';
import type { PlotSpec } from '../plot/spec.js';
import { plotStyles } from '../plot/styles.js';
import { dragRange, undoDraggedRange } from '../base/range-picks.js';
import { controlStyles } from '../ui/styles.js';
import { SubjectWatch } from '../base/subject-watch.js';
import { tableStyles } from '../table/styles.js';
import type { Run } from '../base/load-controller.js';
import {
  describeBucketSize,
  needsLogScale,
  plotSpec,
  shownSeries,
  type ChartView,
  type ShownSeries,
} from './chart-view.js';
import { renderLegend } from './legend.js';
import { MetricWidget } from './metric-widget.js';
import { NumbersTable } from './numbers-table.js';
import { chartStyles } from './styles.js';

const TABLE = 'M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.6h11M6.5 3v10';
const SCALES = ['auto', 'linear', 'log'] as const;
/** With more, a wide chart lists its legend at the side. */
const MAX_SERIES_BELOW = 6;

/**
 * A metric of the catalog over time. A subclass only says which.
 * @fires oap-range - The reader dragged over a range, or went back. `detail` is `{fromMs, toMs}`.
 * @csspart plot - The axes and what is drawn between them.
 * @csspart legend - The series and their totals.
 * @csspart tooltip - The values under the cursor.
 * @csspart table - The table view.
 * @csspart notes - The comparison and remarks at the bottom.
 * @cssprop --oap-series-1 - The first series colour. They run to `--oap-series-8`.
 * @cssprop --oap-series-minor - The colour of all series past the eight greatest.
 */
export abstract class ChartElement extends MetricWidget<Chart> {
  static override styles: CSSResultGroup = [MetricWidget.styles, controlStyles, plotStyles, tableStyles, chartStyles];

  /** The y axis of a line chart: `auto` (default: logarithmic where one token series drowns the rest), `linear` or `log`. */
  @property() scale?: string | null;

  @state() private hiddenNames: ReadonlySet<string> = new Set();
  @state() private showsTable = false;
  @state() private pickedLog?: boolean;

  protected abstract readonly group: Metric['group'];

  readonly #plot = new Plot(this, {
    isOnScreen: () => this.isOnScreen,
    locale: () => this.locale,
    crash: (error) => this.crash(error),
  });
  #table?: NumbersTable;
  readonly #subject = new SubjectWatch();
  #derived?: { from: unknown[]; view: ChartView; series: ShownSeries[]; spec: PlotSpec };

  /** The attribute that chooses the metric, and its value. */
  protected abstract choice(): [attribute: string, value: string | null | undefined];

  protected tokenTypes?(): TokenType[] | undefined;

  /** Throws if the attribute cannot be read. */
  protected get chosenMetric(): Metric {
    const keywords = metricsOf(this.group).map(({ keyword }) => keyword);
    return metricOf(this.group, parseKeyword(...this.choice(), keywords));
  }

  /** What the heading adds to the metric's title. May throw. */
  protected headingDetail?(): string | undefined;

  protected defaultHeading(): string {
    try {
      return [this.chosenMetric.title(this.locale), this.headingDetail?.()].filter(Boolean).join(' · ');
    } catch {
      return this.locale.msg('Chart');
    }
  }

  protected override ownInputs(): unknown[] {
    return [...super.ownInputs(), this.choice()];
  }

  protected override checkInputs(): void {
    parseKeyword('scale', this.scale, SCALES);
    void this.chosenMetric;
  }

  protected async load(run: Run<LoadedChart>): Promise<LoadedChart | undefined> {
    void loadPlotLibrary();
    return this.loadMetric({ metric: this.chosenMetric, types: this.tokenTypes?.() }, run);
  }

  protected toData({ chart }: LoadedChart): Chart {
    return chart;
  }

  protected override drawn(): Promise<void> | undefined {
    return this.#plot.drawn;
  }

  protected override willUpdate(changed: Map<PropertyKey, unknown>): void {
    if (changed.has('scale')) this.pickedLog = undefined;
    if (this.#subject.hasChanged(this.inputs, this.reads, this.ownInputs())) this.hiddenNames = new Set();
  }

  /** Kept until something that it is made from changes, since a new spec is a redraw. */
  #derive(loaded: LoadedChart) {
    const { locale, hiddenNames, pickedLog } = this;
    const cursorGroup = this.inputs.scope();
    const canGoBack = !!rangeBeforeZoom(this.inputs);
    const from = [loaded, locale, hiddenNames, pickedLog, this.scale, this.heading, cursorGroup, canGoBack];
    if (this.#derived?.from.every((value, position) => value === from[position])) return this.#derived;

    const metric = this.chosenMetric;
    const view = { locale, metric, loaded, zones: this.zones(loaded) };
    const series = shownSeries(view, hiddenNames);
    const visible = series.filter(({ isHidden }) => !isHidden);
    const scale = parseKeyword('scale', this.scale, SCALES);
    const wantsLog =
      pickedLog ?? (scale === 'auto' ? metric.unit === 'tokens' && needsLogScale(visible) : scale === 'log');
    const spec: PlotSpec = {
      ...plotSpec(view, this.heading || this.defaultHeading(), visible),
      isLog: wantsLog && !metric.bars && metric.unit !== 'percent',
      cursorGroup,
      onBrush: (first, last) => dragRange(this, this.inputs, bucketRange(loaded.chart, first, last)),
      onBack: canGoBack ? () => this.#zoomBack() : undefined,
    };
    return (this.#derived = { from, view, series, spec });
  }

  #zoomBack(): void {
    const before = rangeBeforeZoom(this.inputs);
    const nowMs = Date.now() + (this.result?.clockSkewMs ?? 0);
    try {
      undoDraggedRange(this, this.inputs, parseRange({ ...before, timeZone: this.zone }, nowMs));
    } catch (error) {
      this.crash(error);
    }
  }

  #toggle(name: string, alone: boolean): void {
    const others = this.result?.chart.series.map((series) => series.name).filter((other) => other !== name) ?? [];
    const hidden = new Set(this.hiddenNames);
    const isAlone = !hidden.has(name) && others.every((other) => hidden.has(other));
    if (!hidden.delete(name)) hidden.add(name);
    this.hiddenNames = alone ? new Set(isAlone ? [] : others) : hidden;
  }

  #toggleTable(): void {
    this.#table ??= new NumbersTable(this);
    this.showsTable = !this.showsTable;
  }

  protected override renderSubheading(loaded: LoadedChart): string {
    return describeBucketSize(this.#derive(loaded).view, super.renderSubheading(loaded));
  }

  #renderZoomBack(): unknown {
    const goBack = () => {
      this.#plot.takeFocus();
      this.#zoomBack();
    };
    return rangeBeforeZoom(this.inputs)
      ? html`<button class="worded" @click=${goBack}>${this.locale.msg('Reset zoom')}</button>`
      : nothing;
  }

  protected override renderRecovery(): unknown {
    return [super.renderRecovery(), this.result ? nothing : this.#renderZoomBack()];
  }

  protected override renderActions(loaded: LoadedChart): unknown {
    if (this.isEmpty(loaded)) return [this.#renderZoomBack()];
    const { msg } = this.locale;
    const { view, spec } = this.#derive(loaded);
    const offersLog = !this.showsTable && (spec.isLog || view.metric.unit === 'tokens');
    const table = msg('Show as a table');
    return [
      this.#renderZoomBack(),
      offersLog
        ? html`<button class="quiet worded" aria-pressed=${!!spec.isLog} @click=${() => (this.pickedLog = !spec.isLog)}>
            ${msg('Log scale')}
          </button>`
        : nothing,
      html`<button
        class="quiet"
        aria-label=${table}
        title=${table}
        aria-pressed=${this.showsTable}
        @click=${this.#toggleTable}
      >
        ${icon(TABLE)}
      </button>`,
      csvButton(this.locale, () => ({
        name: [loaded.entity.serviceName, loaded.entity.serviceInstanceName, spec.label].join(' '),
        rows: chartRows(loaded.chart, view.metric.unit, loaded.entity, this.tokenTypes?.()),
      })),
    ];
  }

  protected override renderEmpty(): unknown {
    if (!this.chosenMetric.needsExporter) return super.renderEmpty();
    return renderMessage(
      this.locale.msg(
        'No data in this range. Only Claude Code’s own OpenTelemetry exporter sends this metric: check that it is on, and reports under this agent’s name.',
      ),
    );
  }

  protected renderContent(loaded: LoadedChart): TemplateResult {
    const { view, series, spec } = this.#derive(loaded);
    const { unit } = view.metric;
    const highlight = (name: string | undefined) => {
      const position = series.filter(({ isHidden }) => !isHidden).findIndex((each) => each.name === name);
      this.#plot.highlight(position < 0 ? undefined : position);
    };
    const remark = unit === 'usd' ? this.locale.msg('The agent’s own figure in USD, not a bill.') : '';
    return html`<div class="chart ${series.length > MAX_SERIES_BELOW ? 'crowded' : ''}">
        ${this.showsTable ? this.#table?.render(view, spec) : this.#plot.render(spec)}
        ${renderLegend(view, series, { highlight, toggle: (name, alone) => this.#toggle(name, alone) })}
      </div>
      ${this.renderNotes(loaded, unit, remark)}`;
  }
}
