import { html, type LitElement } from 'lit';
import { type ToolResult, toolResults } from '../../src/conversation/insights/results.js';
import { formatBytes } from '../../src/text/format.js';
import { renderMessage } from '../shared/ui/messages.js';
import { Table } from '../shared/table/table.js';
import { hasPrices, totalOf } from './bounds.js';
import {
  agentColumn,
  costColumn,
  type Listing,
  listingCsv,
  numberColumn,
  renderListing,
  sortByDefault,
  timeColumn,
} from './listing.js';
import { stepTitle } from './names.js';
import type { InsightsInputs, Subview } from './subview.js';

/** The tool results of all agents, with what each added to the context and what reading it again cost. */
export class ResultsView implements Subview {
  readonly #table: Table<ToolResult>;

  constructor(host: LitElement) {
    this.#table = new Table(host);
  }

  render(inputs: InsightsInputs) {
    const { locale } = inputs;
    const listing = this.#listing(inputs);
    if (listing.rows.length === 0) return renderMessage(locale.msg('No tool returned anything.'));
    const note =
      totalOf(inputs).reportedCalls > 0
        ? locale.msg('An attribution: each rise in context is shared by size among the results before it.')
        : locale.msg('The results of all agents, largest first.');
    return html`<div class="toolbar muted">${note}</div>
      ${renderListing(this.#table, inputs, listing)}`;
  }

  csv(inputs: InsightsInputs) {
    return listingCsv(this.#table, inputs, this.#listing(inputs));
  }

  #listing(inputs: InsightsInputs): Listing<ToolResult> {
    const { locale, conversation, scope } = inputs;
    const hasTokens = totalOf(inputs).reportedCalls > 0;
    const isPriced = hasPrices(inputs);
    sortByDefault(this.#table, isPriced ? 'cost' : hasTokens ? 'added' : 'bytes');
    const cost = costColumn<ToolResult>(locale, locale.msg('Cost of re-reading'), (result) => result.rereadUsd, {
      isBound: (result) => result.isLowerBound,
      hint: locale.msg('What later model calls paid to read it again'),
    });
    const added = numberColumn<ToolResult>('added', locale.msg('Tokens added'), (result) => result.addedTokens, {
      render: ({ addedTokens }) => (addedTokens === null ? undefined : `≈\u00a0${locale.number(addedTokens)}`),
    });
    const rereads = numberColumn<ToolResult>('rereads', locale.msg('Times re-read'), (result) => result.rereads, {
      optional: true,
    });
    return {
      label: locale.msg('Tool results'),
      rows: toolResults(conversation, scope),
      columns: [
        {
          key: 'call',
          label: locale.msg('Tool call'),
          widthEm: 12,
          grow: 2,
          value: ({ step }) => stepTitle(locale, conversation, step),
        },
        ...(isPriced ? [cost] : []),
        ...(hasTokens ? [added] : []),
        numberColumn('bytes', locale.msg('Size'), (result) => result.bytes, {
          render: (result) => formatBytes(locale, result.bytes),
          csvLabel: locale.msg('Result bytes'),
          optional: hasTokens,
          widthEm: 6,
        }),
        { ...agentColumn(inputs), optional: true },
        ...(hasTokens ? [rereads] : []),
        timeColumn(inputs),
      ],
    };
  }
}
