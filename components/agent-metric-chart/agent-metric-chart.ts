import type { CSSResultGroup, TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Chart } from '../../src/metrics/chart.js';
import { chooseAgentMetric } from '../../src/metrics/choose-metric.js';
import { describeChartCost } from '../../src/metrics/cost/describe.js';
import { Widget } from '../shared/base/widget.js';
import { ChartController, chartElementStyles } from '../shared/chart/chart-controller.js';

/**
 * Any metric of an agent or a runtime but its tokens, over time.
 * @tag agent-metric-chart
 * @fires oap-range - The reader dragged over a range, or went back. `detail` is `{fromMs, toMs}`.
 * @fires oap-hover - The cursor moved to another bucket, or left. `detail` is `{atMs}`.
 * @csspart plot - The axes and what is drawn between them.
 * @csspart legend - The series and their totals.
 * @csspart tooltip - The values under the cursor.
 * @csspart table - The table view.
 * @csspart notes - The comparison and remarks at the bottom.
 * @cssprop --oap-series-1 - The first series colour. They run to `--oap-series-8`.
 * @cssprop --oap-series-minor - The colour of all series past the eight greatest.
 */
export class AgentMetricChart extends Widget<Chart> {
  static override styles: CSSResultGroup = chartElementStyles;

  /**
   * `cache-share` (default), `cost`, `active-time`, `sessions`, `lines-of-code`, `commits`, `pull-requests` or
   * `edit-decisions`.
   */
  @property() metric?: string | null;
  /** How a cost is split: `model` (default), `runtime` or `agent`. */
  @property() by?: string | null;
  /** The y axis: `auto` (default: logarithmic where one token type drowns the rest), `linear` or `log`, which draws lines. Counts and shares stay linear. */
  @property() scale?: string | null;

  readonly #chart = new ChartController(this, {
    metric: () => chooseAgentMetric(this.metric, this.by),
    ownInputs: () => [this.metric, this.by, this.prices],
    remark: (loaded) => describeChartCost(this.locale, loaded),
  });

  protected readData(): Chart | undefined {
    return this.#chart.data;
  }

  protected defaultHeading(): string {
    return this.#chart.heading;
  }

  protected override render(): TemplateResult {
    return this.#chart.render();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-metric-chart': AgentMetricChart;
  }
}
