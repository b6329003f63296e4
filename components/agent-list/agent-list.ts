import { html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { formatCompact, formatPercent } from '../../src/text/format.js';
import type { InputName, InputValues } from '../../src/inputs/names.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { str } from '../../src/text/locale.js';
import { metricOf } from '../../src/metrics/catalog.js';
import { rankAgents, type AgentRow, type Ranking } from '../../src/metrics/rankings.js';
import { RankingWidget } from '../shared/table/ranking-widget.js';
import { Table, type Column } from '../shared/table/table.js';
import type { Run } from '../shared/base/load-controller.js';
import { renderSparkline, sparklineStyles } from './sparkline.js';

/**
 * Agents, or one agent's runtimes, ranked by tokens.
 * @tag agent-list
 */
export class AgentList extends RankingWidget<AgentRow, 'tokens' | 'cacheShare'> {
  static override styles: CSSResultGroup = [RankingWidget.styles, sparklineStyles];

  /** `agents` (default) or `runtimes`. */
  @property() of?: string | null;

  protected readonly fields = ['tokens' as const, 'cacheShare' as const];
  protected readonly minRowsToFilter = 8;
  protected readonly table = new Table<AgentRow>(this, { key: 'tokens', descending: true });

  protected get reads(): InputName[] {
    const range: InputName[] = ['from', 'to', 'timeZone', 'coldStage'];
    return this.#isOfRuntimes ? ['service', ...range] : range;
  }

  get #isOfRuntimes(): boolean {
    try {
      return this.#kind() === 'runtimes';
    } catch {
      return false;
    }
  }

  #kind() {
    return parseKeyword('of', this.of, ['agents', 'runtimes']);
  }

  protected override checkInputs(): void {
    this.#kind();
  }

  protected load(run: Run<Ranking<AgentRow>>): Promise<Ranking<AgentRow>> {
    return this.loadRanking(metricOf('tokens', 'type'), run, () =>
      rankAgents(this.client, this.#kind(), this.metricInputs, run),
    );
  }

  protected defaultHeading(): string {
    return this.#isOfRuntimes ? this.locale.msg('Runtimes') : this.locale.msg('Agents');
  }

  protected selection(): (row: AgentRow) => boolean {
    const selected = this.#isOfRuntimes ? this.instance : this.service;
    return ({ name }) => name === selected;
  }

  protected pickOf({ name }: AgentRow): InputValues {
    return this.#isOfRuntimes ? { instance: name } : { service: name };
  }

  protected columns(): Column<AgentRow>[] {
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
        value: (row) => row.tokens,
        title: ({ tokens }) => (tokens === null ? undefined : locale.number(tokens)),
        render: (row) => (row.tokens === null ? this.renderUnread(row, 'tokens') : formatCompact(locale, row.tokens)),
      },
      {
        key: 'cacheShare',
        label: msg('Cache share'),
        hint: msg('The share of all that the model read that came from cache.'),
        numeric: true,
        widthEm: 5,
        value: (row) => row.cacheShare,
        render: (row) =>
          row.cacheShare === null ? this.renderUnread(row, 'cacheShare') : formatPercent(locale, row.cacheShare),
      },
    ];
  }

  protected override renderActions(ranking: Ranking<AgentRow>): unknown {
    const clear = html`<button class="quiet" @click=${this.#clearRuntime}>${this.locale.msg('All runtimes')}</button>`;
    return [this.#isOfRuntimes && this.instance ? clear : nothing, super.renderActions(ranking)];
  }

  #clearRuntime(): void {
    this.pick({ instance: '' });
    // The button is about to go.
    this.renderRoot.querySelector<HTMLElement>('.table')?.focus({ preventScroll: true });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-list': AgentList;
  }
}
