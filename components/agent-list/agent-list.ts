import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { InputName } from '../../src/inputs/names.js';
import { metricOf } from '../../src/metrics/catalog.js';
import {
  agentColumns,
  agentListHeading,
  parseAgentListKind,
  parseAgentSort,
} from '../../src/metrics/rankings/agent-table.js';
import { rankAgents, type AgentRanking, type AgentRow } from '../../src/metrics/rankings/agents.js';
import { describeRankedCosts } from '../../src/metrics/rankings/describe.js';
import { pick } from '../shared/base/picks.js';
import { unlessInvalid } from '../shared/base/settings.js';
import { Widget } from '../shared/base/widget.js';
import { rankingStyles } from '../shared/table/list-styles.js';
import { RankingController, type RankedData } from '../shared/table/ranking-controller.js';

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
  static override styles: CSSResultGroup = rankingStyles;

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
    checkInputs: () => [this.#kind(), parseAgentSort(this.sort)],
    sortKey: () => unlessInvalid(() => parseAgentSort(this.sort, this.#ranking.result)),
    needsComparison: () => unlessInvalid(() => parseAgentSort(this.sort)) === 'change',
    rank: (inputs, demand) => rankAgents(this.client, this.#kind(), inputs, demand),
    metric: metricOf('tokens', 'type'),
    fields: () => [...FIELDS],
    csvExtras: {
      costEstimated: ({ cost }) => (cost ? String(cost.estimated) : null),
      costIsLowerBound: ({ cost }) => (cost ? String(cost.isLowerBound) : null),
    },
    minRowsToFilter: 8,
    columns: (ranking) => agentColumns(this.locale, this.#isOfRuntimes ? 'runtimes' : 'agents', ranking),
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
    return agentListHeading(
      this.locale,
      unlessInvalid(() => this.#kind()),
    );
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
    return parseAgentListKind(this.of);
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
