import type { CSSResultGroup, TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Chart } from '../../src/metrics/chart.js';
import { chooseMetric } from '../../src/metrics/choose-metric.js';
import { Widget } from '../shared/base/widget.js';
import { ChartController, chartElementStyles } from '../shared/chart/chart-controller.js';

/**
 * One MCP tool over time, across all runtimes.
 * @tag mcp-tool-chart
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
export class McpToolChart extends Widget<Chart> {
  static override styles: CSSResultGroup = chartElementStyles;

  /** `calls` (default), `outcomes`, `average-time` or `time`. */
  @property() metric?: string | null;
  /** The y axis: `auto` (default: logarithmic where one token type drowns the rest), `linear` or `log`, which draws lines. Counts and shares stay linear. */
  @property() scale?: string | null;

  readonly #chart = new ChartController(this, {
    metric: () => chooseMetric('tool', 'metric', this.metric),
    ownInputs: () => [this.metric],
    reads: ['service', 'tool', 'from', 'to', 'timeZone', 'coldStage'],
    tool: () => this.tool,
    idleMessage: () => {
      if (this.tool) return undefined;
      const { msg } = this.locale;
      // Outside a scope, no list can pick one.
      return this.inputs.scope() ? msg('Select an MCP tool.') : msg('Set tool to an MCP tool’s server/tool name.');
    },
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
    'mcp-tool-chart': McpToolChart;
  }
}
