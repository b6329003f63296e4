import type { CSSResultGroup, TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { metricOf } from '../../src/metrics/catalog.js';
import { parseToolSort, toolColumns, toolListHeading, toolListWords } from '../../src/metrics/rankings/tool-table.js';
import { rankTools, type ToolRow } from '../../src/metrics/rankings/tools.js';
import { unlessInvalid } from '../shared/base/settings.js';
import { Widget } from '../shared/base/widget.js';
import { rankingStyles } from '../shared/table/list-styles.js';
import { RankingController, type RankedData } from '../shared/table/ranking-controller.js';

type Field = 'calls' | 'failed' | 'durationMs' | 'previousCalls';

/**
 * An agent's MCP tools, ranked by their totals over the range.
 * @tag mcp-tool-list
 * @fires oap-select - The reader picked a row. `detail` holds the inputs that would change.
 * @csspart table - The scrolling table.
 * @csspart notes - The remarks at the bottom.
 */
export class McpToolList extends Widget<{
  rows: (RankedData<ToolRow, Exclude<Field, 'previousCalls'>> & { previousCalls?: number | null })[];
}> {
  static override styles: CSSResultGroup = rankingStyles;

  /** `calls` (default), `time` or `failures`: the order until the reader picks another. */
  @property() sort?: string | null;

  readonly #ranking: RankingController<ToolRow, Field> = new RankingController<ToolRow, Field>(this, {
    reads: () => ['service', 'from', 'to', 'timeZone', 'coldStage'],
    checkInputs: () => parseToolSort(this.sort),
    sortKey: () => unlessInvalid(() => parseToolSort(this.sort)),
    rank: (inputs, demand) => rankTools(this.client, inputs, demand),
    metric: metricOf('tool', 'calls'),
    fields: () => ['calls', 'failed', 'durationMs', ...(this.compare ? (['previousCalls'] as const) : [])],
    minRowsToFilter: 1,
    columns: (ranking) => toolColumns(this.locale, ranking),
    selection: () => {
      const { tool } = this;
      return ({ name }) => name === tool;
    },
    pickOf: ({ name }) => ({ tool: name }),
  });

  protected readData() {
    return this.#ranking.data;
  }

  protected defaultHeading(): string {
    return toolListHeading(this.locale);
  }

  protected override render(): TemplateResult {
    return this.#ranking.render(this.defaultHeading(), toolListWords(this.locale));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'mcp-tool-list': McpToolList;
  }
}
