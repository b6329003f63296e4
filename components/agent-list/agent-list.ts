import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { formatCompact, formatPercent } from '../../src/text/format.js';
import type { InputName } from '../../src/inputs/names.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { str } from '../../src/text/locale.js';
import { metricOf } from '../../src/metrics/catalog.js';
import { describeCost } from '../../src/metrics/cost/describe.js';
import { formatExact } from '../../src/metrics/describe.js';
import { rankAgents, type AgentRanking, type AgentRow } from '../../src/metrics/rankings/agents.js';
import { describeRankedCosts } from '../../src/metrics/rankings/describe.js';
import { formatMoneyShort } from '../../src/prices/describe.js';
import { pick } from '../shared/base/picks.js';
import { unlessInvalid } from '../shared/base/settings.js';
import { Widget } from '../shared/base/widget.js';
import { changeColumns } from '../shared/table/change-columns.js';
import { rankingStyles } from '../shared/table/list-styles.js';
import { RankingController, type RankedData } from '../shared/table/ranking-controller.js';
import type { Column } from '../shared/table/table.js';
import { renderSparkline, sparklineStyles } from '../shared/chart/sparkline.js';

const FIELDS = ['tokens', 'cacheShare', 'costUsd', 'previousTokens', 'previousCostUsd'] as const;
type Field = (typeof FIELDS)[number];

const COMMON_INPUTS: InputName[] = ['from', 'to', 'timeZone', 'coldStage', 'prices'];

/**
 * Agents, or one agent's runtimes, ranked by tokens, cost or change.
 * @tag agent-list
 * @fires oap-select - The reader picked a row. `detail` holds the inputs that would change.
 * @csspart table - The scrolling table.
 * @csspart notes - The remarks at the bottom.
 */
export class AgentList extends Widget<{ rows: RankedData<AgentRow, Field>[] }> {
  static override styles: CSSResultGroup = [rankingStyles, sparklineStyles];

  /** `agents` (default) or `runtimes`. */
  @property() of?: string | null;
  /** `tokens` (default), `cost` or `change`: the order until the reader picks another. The last always compares. */
  @property() sort?: string | null;

  readonly #ranking: RankingController<AgentRow, Field, AgentRanking> = new RankingController<
    AgentRow,
    Field,
    AgentRanking
  >(this, {
    reads: () => (this.#isOfRuntimes ? ['service', ...COMMON_INPUTS] : COMMON_INPUTS),
    checkInputs: () => [this.#kind(), this.#sortKey()],
    sortKey: () => {
      const key = unlessInvalid(() => this.#sortKey());
      // With no earlier period, there is no change to sort by.
      return key === 'change' && this.#ranking.result?.periods === null ? 'tokens' : key;
    },
    needsComparison: () => unlessInvalid(() => this.#sortKey()) === 'change',
    rank: (inputs, demand) => rankAgents(this.client, this.#kind(), inputs, demand),
    metric: metricOf('tokens', 'type'),
    fields: () => [...FIELDS],
    csvExtras: {
      costEstimated: ({ cost }) => (cost ? String(cost.estimated) : null),
      costIsLowerBound: ({ cost }) => (cost ? String(cost.isLowerBound) : null),
    },
    minRowsToFilter: 8,
    columns: () => this.#columns(),
    selection: () => {
      const selected = this.#isOfRuntimes ? this.instance : this.service;
      return ({ name }) => name === selected;
    },
    pickOf: ({ name }) => (this.#isOfRuntimes ? { instance: name } : { service: name }),
  });

  protected readData() {
    return this.#ranking.data;
  }

  protected defaultHeading(): string {
    return this.#isOfRuntimes ? this.locale.msg('Runtimes') : this.locale.msg('Agents');
  }

  protected override render(): TemplateResult {
    const clear = html`<button class="quiet" @click=${this.#clearRuntime}>${this.locale.msg('All runtimes')}</button>`;
    const { result } = this.#ranking;
    return this.#ranking.render(this.defaultHeading(), {
      remark: result && describeRankedCosts(this.locale, result),
      action: this.#isOfRuntimes && this.instance ? clear : nothing,
    });
  }

  get #isOfRuntimes(): boolean {
    return unlessInvalid(() => this.#kind()) === 'runtimes';
  }

  #kind() {
    return parseKeyword('of', this.of, ['agents', 'runtimes']);
  }

  #sortKey() {
    return parseKeyword('sort', this.sort, ['tokens', 'cost', 'change']);
  }

  #costColumn(): Column<AgentRow> {
    const { locale } = this;
    return {
      key: 'cost',
      label: locale.msg('Cost'),
      numeric: true,
      widthEm: 6,
      optional: this.#ranking.result?.rows.every(({ costUsd }) => costUsd === null),
      value: (row) => row.costUsd,
      title: ({ costUsd, cost }) =>
        cost && (costUsd !== null || cost.isLowerBound)
          ? `${formatExact(locale, costUsd, 'usd')}\n${describeCost(locale, cost)}`
          : undefined,
      render: (row) =>
        row.costUsd === null
          ? this.#ranking.renderUnread(row, 'costUsd')
          : formatMoneyShort(locale, row.costUsd, row.cost),
    };
  }

  #changeColumns(): Column<AgentRow>[] {
    const { result } = this.#ranking;
    if (!result?.periods) return [];
    const { msg } = this.locale;
    const isMoney = result.moveUnit === 'usd';
    return changeColumns<AgentRow>(this.locale, {
      label: isMoney ? msg('Change in cost') : msg('Change in tokens'),
      unit: result.moveUnit,
      moveOf: (row) => (isMoney ? row.costMove : row.tokensMove),
      renderMissing: (row) => this.#ranking.renderUnread(row, 'previousTokens'),
    });
  }

  #columns(): Column<AgentRow>[] {
    const { locale } = this;
    const { msg } = locale;
    return [
      { key: 'name', label: this.#isOfRuntimes ? msg('Runtime') : msg('Agent'), value: (row) => row.name, widthEm: 10 },
      {
        key: 'trend',
        label: msg('Tokens over time'),
        hint: msg('Each row has its own scale.'),
        widthEm: 10,
        grow: 1,
        optional: true,
        render: ({ tokens, trend }) => {
          if (tokens === null) return nothing;
          const peak = formatCompact(locale, Math.max(...trend.map((value) => value ?? 0)));
          return renderSparkline(trend, msg(str`Highest: ${peak}`));
        },
      },
      {
        key: 'tokens',
        label: msg('Tokens'),
        hint: msg('Input, output, cache reads and cache writes together.'),
        numeric: true,
        widthEm: 5.4,
        optional: this.#ranking.result?.periods ? 'last-resort' : false,
        value: (row) => row.tokens,
        title: ({ tokens }) => (tokens === null ? undefined : locale.number(tokens)),
        render: (row) =>
          row.tokens === null ? this.#ranking.renderUnread(row, 'tokens') : formatCompact(locale, row.tokens),
      },
      {
        key: 'cacheShare',
        label: msg('Cache share'),
        hint: msg('The share of all that the model read that came from cache.'),
        numeric: true,
        widthEm: 5,
        optional: 'last-resort',
        value: (row) => row.cacheShare,
        render: (row) =>
          row.cacheShare === null
            ? this.#ranking.renderUnread(row, 'cacheShare')
            : formatPercent(locale, row.cacheShare),
      },
      this.#costColumn(),
      ...this.#changeColumns(),
    ];
  }

  #clearRuntime(): void {
    pick(this, { instance: '' });
    // The button is about to go, and the focus must not be lost with it.
    this.renderRoot.querySelector<HTMLElement>('.table')?.focus({ preventScroll: true });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-list': AgentList;
  }
}
