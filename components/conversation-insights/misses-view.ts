import { html, type LitElement, nothing } from 'lit';
import { type CacheMiss, cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { fileSourceOf } from '../../src/conversation/files/file-loader.js';
import { missCost } from '../../src/conversation/insights/costs.js';
import { derivedFor, type Scope, WHOLE } from '../../src/conversation/insights/scope.js';
import { type MissFacts, missFacts } from '../../src/conversation/insights/miss-facts.js';
import { Deferred } from '../../src/async/deferred.js';
import { formatCompact } from '../../src/text/format.js';
import { type Locale, str } from '../../src/text/locale.js';
import { lazyView } from '../shared/conversation/content/lazy-view.js';
import { renderMessage } from '../shared/ui/messages.js';
import { Table } from '../shared/table/table.js';
import { formatCost, hasPrices, markLowerBound, totalMayLackInput } from './bounds.js';
import { measureName } from './names.js';
import {
  agentColumn,
  costColumn,
  durationColumn,
  type Listing,
  listingCsv,
  numberColumn,
  renderListing,
  sortByDefault,
  timeColumn,
} from './listing.js';
import { type Figures, type Subview, picker, type InsightsInputs } from './subview.js';

export interface Miss extends CacheMiss, MissFacts {
  writtenTokens: number;
  /** What it cost over a hit. Null without a price. */
  extraUsd: number | null;
}

export const missesIn = ({ conversation, scope }: Figures): readonly CacheMiss[] =>
  cacheMisses(conversation).filter(({ step }) => scope.excerpt?.has(step) ?? true);

/** The misses of each kind: the dearest first, and of those without a price, the one that wrote most. */
export const missesByKind = derivedFor((conversation, scope: Scope = WHOLE): Record<CacheMiss['kind'], Miss[]> => {
  const misses = missesIn({ conversation, scope })
    .map((miss) => ({
      ...miss,
      ...missFacts(conversation, miss),
      writtenTokens: conversation.steps.cacheWrite[miss.step],
      extraUsd: missCost(conversation, scope.prices, miss),
    }))
    .sort((a, b) => (b.extraUsd ?? -1) - (a.extraUsd ?? -1) || b.writtenTokens - a.writtenTokens);
  return {
    rewrite: misses.filter(({ kind }) => kind === 'rewrite'),
    restart: misses.filter(({ kind }) => kind === 'restart'),
  };
});

const eventsOf = ({ msg }: Locale, miss: Miss) =>
  [
    miss.contextReset && msg('Context reset'),
    miss.historyChanged && msg('History changed'),
    miss.systemChanged && msg('System prompt changed'),
  ]
    .filter(Boolean)
    .join(' · ');

const comparisonView = new Deferred(() => import('../shared/conversation/content/call-comparison.js'));

/** Cache rewrites and restarts, with the facts around each. */
export class MissesView implements Subview {
  /** Undefined until it is picked: rewrites, unless there are only restarts. */
  kind?: CacheMiss['kind'];
  readonly #table: Table<Miss>;

  constructor(readonly host: LitElement) {
    this.#table = new Table(host);
  }

  render(inputs: InsightsInputs) {
    const { locale, conversation, scope } = inputs;
    const { rewrite, restart } = missesByKind(conversation, scope);
    const isBound = totalMayLackInput(inputs);
    if (rewrite.length + restart.length === 0) {
      return renderMessage(
        isBound
          ? locale.msg('No call that reported usage missed the cache.')
          : locale.msg('No model call missed the cache.'),
      );
    }
    const kind = this.#shownKind(inputs);
    const listing = this.#listing(inputs);
    const selected = listing.rows.find(({ step }) => step === inputs.selectedStep);
    const written = (misses: Miss[]) => {
      const tokens = misses.reduce((sum, miss) => sum + miss.writtenTokens, 0);
      return markLowerBound(formatCompact(locale, tokens), isBound);
    };
    const extra = (misses: Miss[]) => {
      const costs = misses.flatMap(({ extraUsd }) => extraUsd ?? []);
      const usd = costs.reduce((sum, each) => sum + each, 0);
      return costs.length > 0 ? ` · ${formatCost(locale, usd, isBound || costs.length < misses.length)}` : '';
    };
    const kinds: [CacheMiss['kind'], string][] = [
      [
        'rewrite',
        locale.msg(str`Rewrites (${locale.number(rewrite.length)}): ${written(rewrite)} tokens written`) +
          extra(rewrite),
      ],
      [
        'restart',
        locale.msg(str`Restarts (${locale.number(restart.length)}): ${written(restart)} tokens written`) +
          extra(restart),
      ],
    ];
    const pickKind = (picked: CacheMiss['kind']) => {
      this.kind = picked;
      this.host.requestUpdate();
    };
    const meaning =
      kind === 'rewrite'
        ? locale.msg('Less than half of what was cached was read back.')
        : locale.msg('The context shrank by more than half, so these tokens are new.');
    return html`<div class="toolbar">
        ${picker(locale.msg('Kind of cache miss'), kinds, kind, pickKind)}<span class="muted">${meaning}</span>
      </div>
      <div class="split">
        ${renderListing(this.#table, inputs, listing)} ${selected ? this.#renderDetail(inputs, selected) : nothing}
      </div>`;
  }

  /** Both kinds, whichever is shown. */
  csv(inputs: InsightsInputs) {
    const { rewrite, restart } = missesByKind(inputs.conversation, inputs.scope);
    const { label, columns } = this.#listing(inputs);
    const kind = { key: 'kind', label: inputs.locale.msg('Kind of cache miss'), value: (miss: Miss) => miss.kind };
    return listingCsv(this.#table, inputs, { label, columns: [kind, ...columns], rows: [...rewrite, ...restart] });
  }

  #shownKind({ conversation, scope }: InsightsInputs): CacheMiss['kind'] {
    return this.kind ?? (missesByKind(conversation, scope).rewrite.length > 0 ? 'rewrite' : 'restart');
  }

  #renderDetail(inputs: InsightsInputs, miss: Miss) {
    const { locale, conversation } = inputs;
    const { cacheRead, cacheWrite, tokensIn } = conversation.steps;
    const [read, cached, written, uncached] = [
      cacheRead[miss.step],
      cacheRead[miss.previous] + cacheWrite[miss.previous],
      miss.writtenTokens,
      tokensIn[miss.step],
    ].map((tokens) => locale.number(tokens));
    const events = eventsOf(locale, miss);
    return html`<section class="detail" tabindex="0" aria-label=${locale.msg('The selected cache miss')}>
      <p>
        ${locale.msg(str`This call read ${read} of the ${cached} tokens cached before it. It wrote ${written} and sent ${uncached} uncached.`)}
        ${miss.extraUsd === null ? nothing : locale.msg(str`That cost ${formatCost(locale, miss.extraUsd)} more than a cache hit.`)}
        ${events ? html`<strong>${events}</strong>` : nothing}
      </p>
      ${miss.hasPrompts ? this.#renderComparison(inputs, miss) : html`<p class="muted">${locale.msg('The two requests were not both captured, so they cannot be compared.')}</p>`}
    </section>`;
  }

  #renderComparison({ locale, conversation, shown }: InsightsInputs, { step, previous }: Miss) {
    const source = fileSourceOf(shown);
    return lazyView(locale, comparisonView, ({ callComparison }) =>
      callComparison({
        locale,
        conversation,
        source,
        previous: conversation.node(previous),
        call: conversation.node(step),
      }),
    );
  }

  #listing(inputs: InsightsInputs): Listing<Miss> {
    const { locale, conversation, scope } = inputs;
    const isPriced = hasPrices(inputs);
    sortByDefault(this.#table, isPriced ? 'cost' : 'written');
    const cost = costColumn<Miss>(locale, locale.msg('Extra cost'), (miss) => miss.extraUsd, {
      hint: locale.msg('What it cost over a cache hit'),
    });
    return {
      label: locale.msg('Cache misses'),
      rows: missesByKind(conversation, scope)[this.#shownKind(inputs)],
      columns: [
        agentColumn(inputs),
        ...(isPriced ? [cost] : []),
        numberColumn('written', measureName(locale, 'cache_write'), (miss) => miss.writtenTokens, { widthEm: 8.5 }),
        durationColumn(locale, 'idle', locale.msg('Idle'), (miss) => miss.idleMs, {
          hint: locale.msg('Time since the previous model call'),
        }),
        timeColumn(inputs),
        {
          key: 'events',
          label: locale.msg('Since the previous call'),
          value: (miss) => eventsOf(locale, miss),
          widthEm: 12,
          grow: 1,
          optional: true,
        },
        numberColumn('in', measureName(locale, 'in'), ({ step }) => conversation.steps.tokensIn[step], {
          widthEm: 9,
          optional: true,
        }),
      ],
    };
  }
}
