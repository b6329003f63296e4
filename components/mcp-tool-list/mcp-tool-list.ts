import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { formatDuration } from '../../src/text/format.js';
import type { InputName, InputValues } from '../../src/inputs/names.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { metricOf } from '../../src/metrics/catalog.js';
import { rankTools, type Ranking, type ToolRow } from '../../src/metrics/rankings.js';
import { divide, sum } from '../../src/metrics/series.js';
import { renderMessage } from '../shared/ui/messages.js';
import { RankingWidget } from '../shared/table/ranking-widget.js';
import { Table, type Column } from '../shared/table/table.js';
import type { Run } from '../shared/base/load-controller.js';
import { durationWidthEm } from '../shared/table/duration-width.js';

const meanMsOf = ({ durationMs, calls }: ToolRow) => divide(durationMs, calls);

/**
 * An agent's MCP tools, ranked by their totals over the range.
 * @tag mcp-tool-list
 */
export class McpToolList extends RankingWidget<ToolRow, 'calls' | 'failed' | 'durationMs'> {
  /** `calls` (default), `time` or `failures`: the order until the reader picks another. */
  @property() sort?: string | null;

  protected readonly reads: InputName[] = ['service', 'from', 'to', 'timeZone', 'coldStage'];
  protected readonly fields = ['calls' as const, 'failed' as const, 'durationMs' as const];
  protected readonly minRowsToFilter = 1;
  protected readonly table = new Table<ToolRow>(this);
  #appliedSort?: string;

  protected override checkInputs(): void {
    const key = parseKeyword('sort', this.sort, ['calls', 'time', 'failures']);
    if (key !== this.#appliedSort) this.table.sort = { key, descending: true };
    this.#appliedSort = key;
  }

  protected load(run: Run<Ranking<ToolRow>>): Promise<Ranking<ToolRow>> {
    return this.loadRanking(metricOf('tool', 'calls'), run, () => rankTools(this.client, this.metricInputs, run));
  }

  protected defaultHeading(): string {
    return this.locale.msg('MCP tools');
  }

  protected selection(): (row: ToolRow) => boolean {
    const { tool } = this;
    return ({ name }) => name === tool;
  }

  protected pickOf({ name }: ToolRow): InputValues {
    return { tool: name };
  }

  protected columns({ rows }: Ranking<ToolRow>): Column<ToolRow>[] {
    const { locale } = this;
    const { msg } = locale;
    const duration = (ms: number | null) => (ms === null ? undefined : formatDuration(locale, ms));
    const allCalls = sum(rows.map(({ calls }) => calls)) ?? 0;
    return [
      { key: 'name', label: msg('Tool'), value: (row) => row.name, widthEm: 13, grow: 2 },
      {
        key: 'bar',
        label: msg('Share of calls'),
        widthEm: 8,
        grow: 2,
        optional: true,
        render: ({ calls }) => this.renderBar(calls, allCalls),
      },
      {
        key: 'calls',
        label: msg('Calls'),
        numeric: true,
        widthEm: 5.4,
        value: (row) => row.calls,
        render: (row) => this.renderUnread(row, 'calls'),
      },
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
            : this.renderUnread(row, 'failed'),
      },
      {
        key: 'time',
        label: msg('Total time'),
        hint: msg('Added over all calls, with any wait before each.'),
        numeric: true,
        widthEm: durationWidthEm(locale),
        value: (row) => row.durationMs,
        render: (row) => duration(row.durationMs) ?? this.renderUnread(row, 'durationMs'),
      },
      {
        key: 'mean',
        label: msg('Average time'),
        hint: msg('Total time divided by calls.'),
        numeric: true,
        widthEm: durationWidthEm(locale),
        value: meanMsOf,
        render: (row) => duration(meanMsOf(row)) ?? this.renderUnread(row, 'calls', 'durationMs'),
      },
    ];
  }

  protected override renderSubheading(ranking: Ranking<ToolRow>): string {
    return super.renderSubheading(ranking, this.locale.msg('all runtimes'));
  }

  protected override renderEmpty(): unknown {
    return renderMessage(
      this.locale.msg('No MCP calls in this range. The Sessionizer’s Claude Code plugin sends them.'),
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'mcp-tool-list': McpToolList;
  }
}
