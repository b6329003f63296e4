import { html, type LitElement } from 'lit';
import { toolLabel } from '../../src/conversation/content/tools.js';
import { type Loop, type ToolUse, toolUse } from '../../src/conversation/insights/tools.js';
import { formatBytes } from '../../src/text/format.js';
import type { Locale } from '../../src/text/locale.js';
import { renderMessage } from '../shared/ui/messages.js';
import { Table } from '../shared/table/table.js';
import { stepTitle } from './names.js';
import {
  agentColumn,
  durationColumn,
  failureCount,
  type Listing,
  listingCsv,
  numberColumn,
  renderListing,
  timeColumn,
} from './listing.js';
import { type Subview, type InsightsInputs } from './subview.js';

/** A table with a sentence above it, or another sentence in place of both. */
abstract class ToolTableView<Row extends { step: number; calls: number; failures: number }> implements Subview {
  readonly #table: Table<Row>;

  constructor(host: LitElement) {
    this.#table = new Table(host, { key: 'calls', descending: true });
  }

  protected abstract listing(inputs: InsightsInputs): Listing<Row> & { note: string; ifEmpty: string };

  protected countColumns(locale: Locale) {
    return [
      numberColumn<Row>('calls', locale.msg('Calls'), (row) => row.calls, { widthEm: 5.5 }),
      numberColumn<Row>('failed', locale.msg('Failed'), (row) => row.failures, {
        widthEm: 5.5,
        render: (row) => failureCount(locale, row.failures),
      }),
    ];
  }

  render(inputs: InsightsInputs) {
    const listing = this.listing(inputs);
    if (listing.rows.length === 0) return renderMessage(listing.ifEmpty);
    return html`<div class="toolbar muted">${listing.note}</div>
      ${renderListing(this.#table, inputs, listing)}`;
  }

  csv(inputs: InsightsInputs) {
    return listingCsv(this.#table, inputs, this.listing(inputs));
  }
}

export class ToolsView extends ToolTableView<ToolUse> {
  protected listing({ locale, conversation, scope }: InsightsInputs) {
    const note = locale.msg('Times run from request to result, and include any waiting.');
    const time = { hint: note, optional: true };
    return {
      label: locale.msg('Tools'),
      note,
      ifEmpty: locale.msg('No tool was called.'),
      rows: toolUse(conversation, scope.excerpt).tools,
      columns: [
        {
          key: 'name',
          label: locale.msg('Tool'),
          isName: true,
          widthEm: 11,
          value: (tool: ToolUse) => toolLabel(tool.name) || null,
        },
        ...this.countColumns(locale),
        numberColumn<ToolUse>('bytes', locale.msg('Results'), (tool) => tool.resultBytes, {
          render: (tool) => formatBytes(locale, tool.resultBytes),
          csvLabel: locale.msg('Result bytes'),
          optional: true,
        }),
        durationColumn<ToolUse>(locale, 'median', locale.msg('Median'), (tool) => tool.medianMs, time),
        durationColumn<ToolUse>(locale, 'slowest', locale.msg('Slowest'), (tool) => tool.slowestMs, time),
      ],
    };
  }
}

export class LoopsView extends ToolTableView<Loop> {
  protected listing(inputs: InsightsInputs) {
    const { locale, conversation } = inputs;
    return {
      label: locale.msg('Possible loops'),
      note: locale.msg('Identical tool calls, three or more in a row.'),
      ifEmpty: locale.msg('No tool call was repeated three times in a row.'),
      rows: toolUse(conversation, inputs.scope.excerpt).loops,
      columns: [
        {
          key: 'call',
          label: locale.msg('Tool call'),
          widthEm: 11,
          grow: 2,
          value: ({ step }: Loop) => stepTitle(locale, conversation, step),
        },
        ...this.countColumns(locale),
        { ...agentColumn(inputs), optional: true },
        timeColumn(inputs),
      ],
    };
  }
}
