import { html, type LitElement } from 'lit';
import {
  type Grouping,
  type Measure,
  measured,
  MEASURES,
  type TokenShare,
  rankParts,
} from '../../src/conversation/insights/rankings.js';
import {
  costIsLowerBound,
  costOf,
  isLowerBound,
  mayLackInput,
  tokenTotals,
} from '../../src/conversation/insights/tokens.js';
import { modelOf } from '../../src/conversation/ledger/ledger.js';
import { streamTitle } from '../../src/conversation/model/vocabulary.js';
import { formatPercent } from '../../src/text/format.js';
import { styleProps } from '../shared/ui/style-props.js';
import { Table } from '../shared/table/table.js';
import { hasPrices, markLowerBound, markShare, totalOf } from './bounds.js';
import { measureName, talkTitle } from './names.js';
import {
  costColumn,
  type InsightsColumn,
  type Listing,
  listingCsv,
  numberColumn,
  renderListing,
  sortByDefault,
  timeColumn,
} from './listing.js';
import { type Subview, Memo, picker, type InsightsInputs } from './subview.js';

const TOKEN_TYPES = ['in', 'cache_write', 'out', 'cache_read'] as const;

/** One call's own counts are exact, whatever else is missing, unless it never reported its output. */
function isPartLowerBound({ conversation }: InsightsInputs, { of, tally }: TokenShare, measure: Measure): boolean {
  const hasOutput = !['in', 'cache_write', 'cache_read'].includes(measure);
  if (of === 'call') return hasOutput && tally.unfinishedCalls > 0;
  if (measure === 'cost') return costIsLowerBound(conversation, tally);
  return hasOutput ? isLowerBound(conversation, tally) : mayLackInput(conversation, tally);
}

const totalIsUncertain = (inputs: InsightsInputs, measure: Measure) =>
  isPartLowerBound(inputs, { of: 'outside', index: 0, step: -1, tally: totalOf(inputs) }, measure);

/** Null where nothing is known, which is not zero. */
function amountOf({ tally }: TokenShare, measure: Measure): number | null {
  if (measure === 'cost') return costOf(tally);
  const knownCalls = tally.reportedCalls - (measure === 'out' ? tally.unfinishedCalls : 0);
  return knownCalls > 0 ? measured(tally, measure) : null;
}

/** Where the money and the tokens went. */
export class RankingView implements Subview {
  readonly #table: Table<TokenShare>;
  readonly #parts = new Memo<TokenShare[]>();
  #grouping: Grouping = 'talks';
  #pickedMeasure: Measure = 'cost';

  constructor(readonly host: LitElement) {
    this.#table = new Table(host);
  }

  render(inputs: InsightsInputs) {
    const { locale } = inputs;
    const groupings: [Grouping, string][] = [
      ['talks', locale.msg('By talk')],
      ['subagents', locale.msg('By subagent')],
      ['calls', locale.msg('By model call')],
    ];
    const measures = MEASURES.filter((measure) => measure !== 'cost' || hasPrices(inputs)).map(
      (measure): [Measure, string] => [measure, measureName(locale, measure)],
    );
    const note = {
      talks: locale.msg('A talk includes the subagents started in it.'),
      subagents: locale.msg('A subagent includes those that it started.'),
      calls: '',
    }[this.#grouping];
    return html`<div class="toolbar">
        ${picker(locale.msg('Group'), groupings, this.#grouping, (grouping) => this.#rank(inputs, grouping, this.#pickedMeasure))}
        ${picker(locale.msg('Rank by'), measures, this.#measure(inputs), (measure) => this.#rank(inputs, this.#grouping, measure))}
        <span class="muted aside">${note}</span>
      </div>
      ${renderListing(this.#table, inputs, this.#listing(inputs))}`;
  }

  csv(inputs: InsightsInputs) {
    const { locale } = inputs;
    const listing = this.#listing(inputs);
    const mark = (label: string, test: (part: TokenShare) => boolean) =>
      numberColumn<TokenShare>(label, label, (part) => Number(test(part)));
    // The marks get columns of their own, so that the figures stay numbers.
    const marks = [
      numberColumn<TokenShare>('unreported', locale.msg('Calls without usage'), ({ tally }) => tally.unreportedCalls),
      mark(locale.msg('Tokens are a lower bound'), (part) => isPartLowerBound(inputs, part, 'all')),
      ...(hasPrices(inputs)
        ? [mark(locale.msg('Cost is a lower bound'), (part) => isPartLowerBound(inputs, part, 'cost'))]
        : []),
      mark(locale.msg('Share is an estimate'), () => totalIsUncertain(inputs, this.#measure(inputs))),
    ];
    return listingCsv(this.#table, inputs, { ...listing, columns: [...listing.columns, ...marks] });
  }

  /** Money where there is a price. Without one, cache reads would drown the rest. */
  #measure(inputs: InsightsInputs): Measure {
    return this.#pickedMeasure === 'cost' && !hasPrices(inputs) ? 'fresh' : this.#pickedMeasure;
  }

  #rank(inputs: InsightsInputs, grouping: Grouping, measure: Measure): void {
    this.#grouping = grouping;
    this.#pickedMeasure = measure;
    this.#table.sort = { key: this.#measure(inputs) === 'cost' ? 'cost' : 'tokens', descending: true };
    this.host.requestUpdate();
  }

  #listing(inputs: InsightsInputs): Listing<TokenShare> {
    const { locale, conversation, scope } = inputs;
    const [grouping, measure] = [this.#grouping, this.#measure(inputs)];
    sortByDefault(this.#table, measure === 'cost' ? 'cost' : 'tokens');
    const rows = this.#parts.get([conversation, scope, grouping, measure], () =>
      rankParts(conversation, grouping, measure, scope),
    );
    const tokensColumn = (key: string, label: string, type: Measure, rest: Partial<InsightsColumn<TokenShare>>) => {
      const value = (part: TokenShare) => amountOf(part, type);
      const render = (part: TokenShare) => {
        const count = value(part);
        return count === null ? undefined : markLowerBound(locale.number(count), isPartLowerBound(inputs, part, type));
      };
      return numberColumn(key, label, value, { render, ...rest });
    };
    const title = ({ of, index, step }: TokenShare) =>
      of === 'stream'
        ? streamTitle(locale, conversation, index)
        : talkTitle(locale, conversation, of === 'talk' ? index : conversation.steps.talk[step]);
    const heading = { talks: locale.msg('Talk'), subagents: locale.msg('Agent'), calls: locale.msg('Model call in') }[
      grouping
    ];
    const cost = costColumn<TokenShare>(locale, locale.msg('Cost'), (part) => amountOf(part, 'cost'), {
      isBound: (part) => isPartLowerBound(inputs, part, 'cost'),
    });
    const counted = measure === 'cost' ? 'all' : measure;
    const tokens = tokensColumn('tokens', locale.msg('Tokens'), counted, {
      hint: measureName(locale, counted),
      csvLabel: `${locale.msg('Tokens')} (${measureName(locale, counted)})`,
      widthEm: 9,
      optional: measure === 'cost',
    });
    const share = shareColumn(inputs, measure, rows);
    const model: InsightsColumn<TokenShare> = {
      key: 'model',
      label: locale.msg('Model'),
      isName: true,
      value: ({ step }) => modelOf(conversation, step) || null,
      widthEm: 10,
      optional: true,
    };
    const { pricedModels, unpricedModels } = tokenTotals(conversation, scope);
    const namesModels = grouping === 'calls' && [...pricedModels, ...unpricedModels].some(Boolean);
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
        ...(measure === 'cost' ? [cost, share, tokens] : [tokens, share]),
        ...(measure !== 'cost' && hasPrices(inputs) ? [{ ...cost, optional: true }] : []),
        ...(namesModels ? [model] : []),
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

/** @param rows Largest first. */
function shareColumn(inputs: InsightsInputs, measure: Measure, rows: TokenShare[]): InsightsColumn<TokenShare> {
  const { locale } = inputs;
  const total = measured(totalOf(inputs), measure);
  const percentOf = (part: TokenShare) => {
    const amount = amountOf(part, measure);
    return amount === null || total === 0 ? null : (100 * amount) / total;
  };
  const render = (part: TokenShare) => {
    const percent = percentOf(part);
    if (percent === null) return undefined;
    return html`<span class="share">
      <span class="bar"><i ${styleProps({ width: `${(100 * percent) / percentOf(rows[0])!}%` })}></i></span>
      <span>${markShare(formatPercent(locale, percent), totalIsUncertain(inputs, measure))}</span>
    </span>`;
  };
  const label = locale.msg('Share');
  return numberColumn('share', label, percentOf, {
    render,
    csvLabel: `${label} (%)`,
    widthEm: 9,
    optional: 'last-resort',
  });
}
