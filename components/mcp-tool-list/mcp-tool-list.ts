import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { formatDuration } from '../../src/text/format.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { metricOf } from '../../src/metrics/catalog.js';
import { rankTools, type ToolRow } from '../../src/metrics/rankings/tools.js';
import { divide, sum } from '../../src/metrics/series.js';
import { unlessInvalid } from '../shared/base/settings.js';
import { Widget } from '../shared/base/widget.js';
import { changeColumns } from '../shared/table/change-columns.js';
import { rankingStyles } from '../shared/table/list-styles.js';
import { RankingController, type RankedData } from '../shared/table/ranking-controller.js';
import type { Column } from '../shared/table/table.js';
import { durationWidthEm } from '../shared/table/duration-width.js';
import { styleProps } from '../shared/ui/style-props.js';

type Field = 'calls' | 'failed' | 'durationMs' | 'previousCalls';

const meanMsOf = ({ durationMs, calls }: ToolRow) => divide(durationMs, calls);

function renderBar(value: number | null, whole: number): unknown {
  return value ? html`<span class="bar" ${styleProps({ width: `${(100 * value) / whole}%` })}></span>` : nothing;
}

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
    checkInputs: () => this.#sortKey(),
    sortKey: () => unlessInvalid(() => this.#sortKey()),
    rank: (inputs, demand) => rankTools(this.client, inputs, demand),
    metric: metricOf('tool', 'calls'),
    fields: () => ['calls', 'failed', 'durationMs', ...(this.compare ? (['previousCalls'] as const) : [])],
    minRowsToFilter: 1,
    columns: (rows) => this.#columns(rows),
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
    return this.locale.msg('MCP tools');
  }

  protected override render(): TemplateResult {
    const { msg } = this.locale;
    return this.#ranking.render(this.defaultHeading(), {
      detail: msg('all runtimes'),
      emptyMessage: msg('No MCP calls in this range. The Sessionizer’s Claude Code plugin sends them.'),
    });
  }

  #sortKey() {
    return parseKeyword('sort', this.sort, ['calls', 'time', 'failures']);
  }

  #columns(rows: ToolRow[]): Column<ToolRow>[] {
    const { locale } = this;
    const { msg } = locale;
    const duration = (ms: number | null) => (ms === null ? undefined : formatDuration(locale, ms));
    const allCalls = sum(rows.map(({ calls }) => calls)) ?? 0;
    const change = changeColumns<ToolRow>(locale, {
      label: msg('Change'),
      unit: 'count',
      moveOf: (row) => row.callsMove,
      renderMissing: (row) => this.#ranking.renderUnread(row, 'previousCalls'),
    });
    return [
      { key: 'name', label: msg('Tool'), value: (row) => row.name, widthEm: 13, grow: 2 },
      {
        key: 'bar',
        label: msg('Share of calls'),
        widthEm: 8,
        grow: 2,
        optional: true,
        render: ({ calls }) => renderBar(calls, allCalls),
      },
      {
        key: 'calls',
        label: msg('Calls'),
        numeric: true,
        widthEm: 5.4,
        value: (row) => row.calls,
        render: (row) => this.#ranking.renderUnread(row, 'calls'),
      },
      ...(this.#ranking.result?.periods ? change : []),
      {
        key: 'failures',
        label: msg('Failures'),
        hint: msg('Calls that failed. Interrupted ones are not counted.'),
        numeric: true,
        widthEm: 5.4,
        value: (row) => row.failed,
        render: (row) =>
          row.failed
            ? html`<span class="danger">${locale.number(row.failed)}</span>`
            : this.#ranking.renderUnread(row, 'failed'),
      },
      {
        key: 'time',
        label: msg('Total time'),
        hint: msg('Added over all calls, with any wait before each.'),
        numeric: true,
        widthEm: durationWidthEm(locale),
        value: (row) => row.durationMs,
        render: (row) => duration(row.durationMs) ?? this.#ranking.renderUnread(row, 'durationMs'),
      },
      {
        key: 'mean',
        label: msg('Average time'),
        hint: msg('Total time divided by calls.'),
        numeric: true,
        widthEm: durationWidthEm(locale),
        value: meanMsOf,
        render: (row) => duration(meanMsOf(row)) ?? this.#ranking.renderUnread(row, 'calls', 'durationMs'),
      },
    ];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'mcp-tool-list': McpToolList;
  }
}
