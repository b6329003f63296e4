import type { CSSResultGroup, TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Chart } from '../../src/metrics/chart.js';
import { chooseMetric } from '../../src/metrics/choose-metric.js';
import { parseTokenTypes } from '../../src/metrics/token-types.js';
import { Widget } from '../shared/base/widget.js';
import { ChartController, chartElementStyles } from '../shared/chart/chart-controller.js';

/**
 * Tokens over time, by type, source, model, runtime or agent.
 * @tag agent-tokens-chart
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
export class AgentTokensChart extends Widget<Chart> {
  static override styles: CSSResultGroup = chartElementStyles;

  /** `type` (default), `source`, `model`, `runtime` or `agent`. */
  @property() by?: string | null;
  /** Counts only these token types, such as `input,output`. The others are `cacheRead` and `cacheCreation`. */
  @property() types?: string | null;
  /** The y axis: `auto` (default: logarithmic where one token type drowns the rest), `linear` or `log`, which draws lines. Counts and shares stay linear. */
  @property() scale?: string | null;

  readonly #chart = new ChartController(this, {
    metric: () => chooseMetric('tokens', 'by', this.by),
    ownInputs: () => [this.by, this.types],
    tokenTypes: () => this.#tokenTypes(),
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

  #tokenTypes() {
    return parseTokenTypes(String(this.types ?? ''));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-tokens-chart': AgentTokensChart;
  }
}
