import { html, type LitElement } from 'lit';
import {
  type Grouping,
  type Measure,
  measured,
  MEASURES,
  type TokenShare,
  rankParts,
} from '../../src/conversation/insights/rankings.js';
import { isLowerBound, tokenTotals } from '../../src/conversation/insights/tokens.js';
import { streamTitle } from '../../src/conversation/model/vocabulary.js';
import { formatPercent } from '../../src/text/format.js';
import { styleProps } from '../shared/ui/style-props.js';
import { Table } from '../shared/table/table.js';
import { markLowerBound, markShare, totalIsLowerBound } from './bounds.js';
import { measureName, talkTitle } from './names.js';
import { type InsightsColumn, type Listing, listingCsv, numberColumn, renderListing, timeColumn } from './listing.js';
import { type Subview, Memo, picker, type InsightsInputs } from './subview.js';

const TOKEN_TYPES = ['in', 'cache_write', 'out', 'cache_read'] as const;

/** One call's own count is exact, whatever else is missing. */
const isPartLowerBound = ({ conversation }: InsightsInputs, { of, tally }: TokenShare) =>
  of !== 'call' && isLowerBound(conversation, tally);

/** Where the tokens went. */
export class RankingView implements Subview {
  readonly #table: Table<TokenShare>;
  readonly #parts = new Memo<TokenShare[]>();
  #grouping: Grouping = 'talks';
  #measure: Measure = 'fresh';

  constructor(readonly host: LitElement) {
    this.#table = new Table(host, { key: 'tokens', descending: true });
  }

  render(inputs: InsightsInputs) {
    const { locale } = inputs;
    const groupings: [Grouping, string][] = [
      ['talks', locale.msg('By talk')],
      ['subagents', locale.msg('By subagent')],
      ['calls', locale.msg('By model call')],
    ];
    const measures = MEASURES.map((measure): [Measure, string] => [measure, measureName(locale, measure)]);
    const note = {
      talks: locale.msg('A talk includes the subagents started in it.'),
      subagents: locale.msg('A subagent includes those that it started.'),
      calls: '',
    }[this.#grouping];
    return html`<div class="toolbar">
        ${picker(locale.msg('Group'), groupings, this.#grouping, (grouping) => this.#rank(grouping, this.#measure))}
        ${picker(locale.msg('Tokens to rank by'), measures, this.#measure, (measure) => this.#rank(this.#grouping, measure))}
        <span class="muted aside">${note}</span>
      </div>
      ${renderListing(this.#table, inputs, this.#listing(inputs))}`;
  }

  csv(inputs: InsightsInputs) {
    const { locale, conversation } = inputs;
    const listing = this.#listing(inputs);
    // The marks get columns of their own, so that the figures stay numbers.
    const marks = [
      numberColumn<TokenShare>('unreported', locale.msg('Calls without usage'), ({ tally }) => tally.unreportedCalls),
      numberColumn<TokenShare>('bound', locale.msg('Tokens are a lower bound'), (part) =>
        Number(isPartLowerBound(inputs, part)),
      ),
      numberColumn<TokenShare>('estimate', locale.msg('Share is an estimate'), () =>
        Number(totalIsLowerBound(conversation)),
      ),
    ];
    return listingCsv(this.#table, inputs, { ...listing, columns: [...listing.columns, ...marks] });
  }

  #rank(grouping: Grouping, measure: Measure): void {
    this.#grouping = grouping;
    this.#measure = measure;
    this.#table.sort = { key: 'tokens', descending: true };
    this.host.requestUpdate();
  }

  #listing(inputs: InsightsInputs): Listing<TokenShare> {
    const { locale, conversation } = inputs;
    const [grouping, measure] = [this.#grouping, this.#measure];
    const rows = this.#parts.get([conversation, grouping, measure], () => rankParts(conversation, grouping, measure));
    const total = measured(tokenTotals(conversation).total, measure);
    const largest = rows.length > 0 ? measured(rows[0].tally, measure) : 0;
    const tokensOf = (type: Measure) => (part: TokenShare) =>
      part.tally.reportedCalls > 0 ? measured(part.tally, type) : null;
    const tokens = tokensOf(measure);
    const tokensColumn = (key: string, label: string, type: Measure, rest: Partial<InsightsColumn<TokenShare>>) => {
      const value = tokensOf(type);
      const render = (part: TokenShare) => {
        const count = value(part);
        return count === null ? undefined : markLowerBound(locale.number(count), isPartLowerBound(inputs, part));
      };
      return numberColumn(key, label, value, { render, ...rest });
    };
    const share = (part: TokenShare) => (tokens(part) === null || total === 0 ? null : (100 * tokens(part)!) / total);
    const renderShare = (part: TokenShare) => {
      const percent = share(part);
      if (percent === null) return undefined;
      return html`<span class="share">
        <span class="bar"><i ${styleProps({ width: `${(100 * tokens(part)!) / largest}%` })}></i></span>
        <span>${markShare(conversation, formatPercent(locale, percent))}</span>
      </span>`;
    };
    const title = ({ of, index, step }: TokenShare) =>
      of === 'stream'
        ? streamTitle(locale, conversation, index)
        : talkTitle(locale, conversation, of === 'talk' ? index : conversation.steps.talk[step]);
    const heading = { talks: locale.msg('Talk'), subagents: locale.msg('Agent'), calls: locale.msg('Model call in') }[
      grouping
    ];
    const calls = numberColumn<TokenShare>(
      'calls',
      locale.msg('Model calls'),
      ({ tally }) => tally.reportedCalls + tally.unreportedCalls,
      { optional: true, widthEm: 7.5 },
    );
    return {
      label: locale.msg('Where the tokens went'),
      rows,
      columns: [
        { key: 'title', label: heading, value: title, widthEm: 14, grow: 1 },
        tokensColumn('tokens', locale.msg('Tokens'), measure, {
          hint: measureName(locale, measure),
          csvLabel: `${locale.msg('Tokens')} (${measureName(locale, measure)})`,
          widthEm: 9,
        }),
        numberColumn('share', locale.msg('Share'), share, {
          render: renderShare,
          csvLabel: `${locale.msg('Share')} (%)`,
          widthEm: 10,
          optional: true,
        }),
        timeColumn(inputs),
        ...TOKEN_TYPES.map((type) =>
          tokensColumn(type, measureName(locale, type), type, {
            optional: true,
            widthEm: type === 'out' ? 7.5 : 9,
          }),
        ),
        ...(grouping === 'calls' ? [] : [calls]),
      ],
    };
  }
}
