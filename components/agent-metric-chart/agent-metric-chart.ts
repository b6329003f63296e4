import { property } from 'lit/decorators.js';
import { ChartElement } from '../shared/chart/chart-element.js';

/**
 * Any metric of an agent or a runtime but its tokens, over time.
 * @tag agent-metric-chart
 */
export class AgentMetricChart extends ChartElement {
  /**
   * `cache-share` (default), `cost`, `active-time`, `sessions`, `lines-of-code`, `commits`, `pull-requests` or
   * `edit-decisions`.
   */
  @property() metric?: string | null;

  protected readonly group = 'agent';

  protected choice(): [string, string | null | undefined] {
    return ['metric', this.metric];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-metric-chart': AgentMetricChart;
  }
}
