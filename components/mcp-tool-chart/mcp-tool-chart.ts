import { property } from 'lit/decorators.js';
import type { InputName } from '../../src/inputs/names.js';
import type { LoadedChart } from '../../src/metrics/load-chart.js';
import { ChartElement } from '../shared/chart/chart-element.js';
import { renderMessage } from '../shared/ui/messages.js';
import type { Run } from '../shared/base/load-controller.js';

/**
 * One MCP tool over time, across all runtimes.
 * @tag mcp-tool-chart
 */
export class McpToolChart extends ChartElement {
  /** `calls` (default), `outcomes`, `average-time` or `time`. */
  @property() metric?: string | null;

  protected readonly group = 'tool';
  protected override readonly reads: InputName[] = ['service', 'tool', 'from', 'to', 'timeZone', 'coldStage'];

  protected choice(): [string, string | null | undefined] {
    return ['metric', this.metric];
  }

  protected override headingDetail(): string {
    return this.tool;
  }

  protected override async load(run: Run<LoadedChart>): Promise<LoadedChart | undefined> {
    return this.tool ? super.load(run) : undefined;
  }

  protected override renderIdle(): unknown {
    return renderMessage(this.locale.msg('Select an MCP tool, or set tool to its server/tool name.'));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'mcp-tool-chart': McpToolChart;
  }
}
