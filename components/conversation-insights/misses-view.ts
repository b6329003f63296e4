import { html, type LitElement, nothing } from 'lit';
import { derived } from '../../src/conversation/model/derived.js';
import { type CacheMiss, cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { type MissFacts, missFacts } from '../../src/conversation/insights/miss-facts.js';
import { Deferred } from '../../src/async/deferred.js';
import { formatCompact } from '../../src/text/format.js';
import { type Locale, str } from '../../src/text/locale.js';
import { lazyView } from '../shared/conversation/content/lazy-view.js';
import { renderMessage } from '../shared/ui/messages.js';
import { Table } from '../shared/table/table.js';
import { markLowerBound, totalIsLowerBound } from './bounds.js';
import { measureName } from './names.js';
import {
  agentColumn,
  durationColumn,
  type Listing,
  listingCsv,
  numberColumn,
  renderListing,
  timeColumn,
} from './listing.js';
import { type Subview, picker, type InsightsInputs } from './subview.js';

export interface Miss extends CacheMiss, MissFacts {
  writtenTokens: number;
}

/** The misses of each kind, most written first. */
export const missesByKind = derived((conversation): Record<CacheMiss['kind'], Miss[]> => {
  const misses = cacheMisses(conversation)
    .map((miss) => ({
      ...miss,
      ...missFacts(conversation, miss),
      writtenTokens: conversation.steps.cacheWrite[miss.step],
    }))
    .sort((a, b) => b.writtenTokens - a.writtenTokens);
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
    this.#table = new Table(host, { key: 'written', descending: true });
  }

  render(inputs: InsightsInputs) {
    const { locale, conversation } = inputs;
    const { rewrite, restart } = missesByKind(conversation);
    const isBound = totalIsLowerBound(conversation);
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
    const kinds: [CacheMiss['kind'], string][] = [
      ['rewrite', locale.msg(str`Rewrites (${locale.number(rewrite.length)}): ${written(rewrite)} tokens written`)],
      ['restart', locale.msg(str`Restarts (${locale.number(restart.length)}): ${written(restart)} tokens written`)],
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
    const { rewrite, restart } = missesByKind(inputs.conversation);
    const { label, columns } = this.#listing(inputs);
    const kind = { key: 'kind', label: inputs.locale.msg('Kind of cache miss'), value: (miss: Miss) => miss.kind };
    return listingCsv(this.#table, inputs, { label, columns: [kind, ...columns], rows: [...rewrite, ...restart] });
  }

  #shownKind({ conversation }: InsightsInputs): CacheMiss['kind'] {
    return this.kind ?? (missesByKind(conversation).rewrite.length > 0 ? 'rewrite' : 'restart');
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
        ${events ? html`<strong>${events}</strong>` : nothing}
      </p>
      ${miss.hasPrompts ? this.#renderComparison(inputs, miss) : html`<p class="muted">${locale.msg('The two requests were not both captured, so they cannot be compared.')}</p>`}
    </section>`;
  }

  #renderComparison({ locale, conversation, shown }: InsightsInputs, { step, previous }: Miss) {
    const source = { files: conversation.files, sessions: conversation.sessions, fetchFiles: shown.fetchFiles };
    return lazyView(locale, comparisonView, ({ callComparison }) =>
      callComparison({ locale, source, previous: conversation.node(previous), call: conversation.node(step) }),
    );
  }

  #listing(inputs: InsightsInputs): Listing<Miss> {
    const { locale, conversation } = inputs;
    return {
      label: locale.msg('Cache misses'),
      rows: missesByKind(conversation)[this.#shownKind(inputs)],
      columns: [
        agentColumn(inputs),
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
