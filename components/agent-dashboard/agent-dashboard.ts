import { html, nothing, type TemplateResult } from 'lit';
import { isAllAgents } from '../../src/oap/server.js';
import type { SelectDetail, StatusDetail } from '../shared/base/events.js';
import { LayoutElement, type ContainedWidget } from '../shared/base/layout.js';
import { combineStatuses, LOADING } from '../shared/base/status-controller.js';
import { ConversationSheet, sheetStyles } from './conversation-sheet.js';
import { dashboardStyles } from './styles.js';

type AgentListPlace = 'top' | 'movers' | undefined;

const NO_AGENT_CODES = ['ambiguous-agent', 'unknown-agent'];
/** Many deployments serve metrics alone, on purpose. */
const NO_CONVERSATIONS_CODES = ['refused', 'forbidden', 'conversations-off'];

/**
 * Cost, tokens and cache share, who moved most, the conversations and the detailed charts, under one set of controls.
 * A picked conversation opens over it, unless the scope has other views of that conversation.
 * @tag agent-dashboard
 * @csspart controls - The pickers.
 * @csspart conversation - The open conversation.
 * @csspart group - A group of widgets.
 * @csspart title - A group's title.
 * @cssprop --oap-gap - The space between widgets.
 */
export class AgentDashboard extends LayoutElement {
  static override styles = [...sheetStyles, dashboardStyles];

  /** The tool that the charts show until the reader picks one. */
  #topTool = '';
  /** The endpoint and agent that `#topTool` belongs to. */
  #topToolOf?: string;
  /** The error code that says why there is no agent to show, if there is none. */
  #noAgentCode?: string;
  /** Where the list stood in which the reader picked an agent. It stays there while that agent is shown. */
  #keptAgentList?: { place: AgentListPlace; service: string };
  #lastService = '';
  #lastInstance = '';
  /** Conversations take slow requests of their own, so they follow the first picture, and the status leaves them out. */
  #hasFirstPicture = false;
  readonly #sheet = new ConversationSheet(this);

  protected override summarize(): StatusDetail {
    const [controls, ...views] = this.widgets(':not(conversation-list, conversation-explorer)');
    const state = combineStatuses(views);
    // Both mean that the next update will start more loads.
    const awaitsTool = this.#tools().length > 0 && !this.renderRoot.querySelector('mcp-tool-chart')?.tool;
    const awaitsAgentList = this.#missingAgentCode() !== this.#noAgentCode;
    if (state.status === 'loading' || controls.status === 'loading' || awaitsTool || awaitsAgentList) {
      return LOADING;
    }
    if (this.#noAgentCode === 'ambiguous-agent') return { status: 'idle', error: null };
    if (!controls.error && state.status === 'ready' && !this.hasData()) return { status: 'empty', error: null };
    return controls.error ? { status: 'error', error: controls.error } : state;
  }

  /** A list of agents or runtimes is `ready` even when all its rows are idle. */
  protected override hasData(): boolean {
    return this.widgets(':not(oap-controls, conversation-explorer, .movers > *, .agents > *)').some(
      ({ status }) => status === 'ready',
    );
  }

  protected override willUpdate(): void {
    this.#noAgentCode = this.#missingAgentCode();
    const { service } = this;
    if (service !== this.#lastService && service !== this.#keptAgentList?.service) this.#keptAgentList = undefined;
    this.#keepInStep();
    this.#lastService = service;
    this.#lastInstance = this.instance;
    // The tool stays through a new range, a refresh or a filter, so that the charts do not change under the reader.
    const owner = JSON.stringify([this.endpoint, service]);
    if (owner !== this.#topToolOf || !this.#topTool) this.#topTool = this.#tools().at(0) ?? '';
    this.#topToolOf = owner;
    this.#hasFirstPicture ||= this.hasUpdated && !this.#noAgentCode && this.summarize().status !== 'loading';
  }

  protected override render(): TemplateResult {
    return html`<div class="board">
      <div ?inert=${this.#sheet.isOpen}>${this.#renderGroups()}</div>
      ${this.#sheet.render()}
    </div>`;
  }

  #renderGroups(): TemplateResult {
    const { msg } = this.surroundings.locale;
    const tool = this.tool || this.#topTool;
    const group = isAllAgents(this.service) ? 'agent' : 'runtime';
    return html`<oap-controls part="controls" .comparesSome=${!this.inputs.get('compare')}></oap-controls>
      ${this.#agentListPlace() === 'top' ? html`<section class="agents" part="group"><agent-list class="full" @oap-select=${this.#keepAgentList}></agent-list></section>` : nothing}
      ${this.#renderOverview()} ${this.#renderConversations()}
      ${this.#renderGroup(
        'tokens',
        msg('Tokens'),
        html`<agent-tokens-chart class="wide" by="type"></agent-tokens-chart>
          <cache-share-gauge></cache-share-gauge>
          <agent-tokens-chart class="half" by="model"></agent-tokens-chart>
          <agent-tokens-chart class="half" by="source"></agent-tokens-chart>`,
      )}
      ${this.#renderGroup(
        'activity',
        msg('Cost and activity'),
        html`<agent-metric-chart hide-empty class="half" metric="cost"></agent-metric-chart>
          <agent-metric-chart hide-empty class="half" metric="cost" by=${group}></agent-metric-chart>
          <agent-metric-chart hide-empty class="half" metric="active-time"></agent-metric-chart>
          <agent-metric-chart hide-empty class="half" metric="lines-of-code"></agent-metric-chart>
          <agent-metric-chart hide-empty class="half" metric="edit-decisions"></agent-metric-chart>
          <agent-metric-chart hide-empty class="half" metric="sessions"></agent-metric-chart>
          <agent-metric-chart hide-empty class="half" metric="commits"></agent-metric-chart>
          <agent-metric-chart hide-empty class="half" metric="pull-requests"></agent-metric-chart>`,
      )}
      ${this.#renderGroup(
        'mcp',
        msg('MCP'),
        html`<mcp-tool-list ?hide-empty=${!tool} class="full"></mcp-tool-list>
          <mcp-tool-chart ?hide-empty=${!tool} class="half" metric="calls" .tool=${tool}></mcp-tool-chart>
          <mcp-tool-chart ?hide-empty=${!tool} class="half" metric="outcomes" .tool=${tool}></mcp-tool-chart>
          <mcp-tool-chart ?hide-empty=${!tool} class="half" metric="average-time" .tool=${tool}></mcp-tool-chart>
          <mcp-tool-chart ?hide-empty=${!tool} class="half" metric="time" .tool=${tool}></mcp-tool-chart>`,
      )}`;
  }

  /** The overview is about what moved, so it compares unless that was switched off. */
  #renderOverview(): unknown {
    const { msg } = this.surroundings.locale;
    const compares = this.inputs.get('compare') !== 'false';
    const sort = compares ? 'change' : 'tokens';
    const stat = (metric: string) => html`<agent-stat metric=${metric} .compare=${compares}></agent-stat>`;
    return [
      this.#renderGroup('totals', msg('Totals'), html`${['cost', 'tokens', 'cache-share'].map(stat)}`),
      this.#renderGroup(
        'movers',
        compares ? msg('Who moved most') : msg('Who used most'),
        html`${this.#agentListPlace() === 'movers' ? html`<agent-list class="full" sort=${sort} @oap-select=${this.#keepAgentList}></agent-list>` : nothing}
        ${isAllAgents(this.service) ? nothing : html`<agent-list class="full" of="runtimes" sort=${sort}></agent-list>`}`,
      ),
    ];
  }

  #renderConversations(): TemplateResult {
    const code = this.renderRoot.querySelector('conversation-list')?.error?.code ?? '';
    // A ranking has OAP build every conversation in the range, so it waits until the reader is after something.
    const isNarrowed = !!this.instance || !!this.inputs.nearest('from')?.pickerId || !!this.#keptAgentList;
    return this.#renderGroup(
      'conversations',
      this.surroundings.locale.msg('The conversations behind it'),
      this.#hasFirstPicture
        ? html`<conversation-list
            class="full"
            sort=${isNarrowed ? 'cost' : 'activity'}
            .isUnderMetrics=${true}
          ></conversation-list>`
        : html`<div class="full room"></div>`,
      NO_CONVERSATIONS_CODES.includes(code),
    );
  }

  #renderGroup(name: string, title: string, widgets: TemplateResult, isOff = false): TemplateResult {
    const isHidden = isOff || !!this.#noAgentCode || this.#onlyRepeatsError(this.widgets(`.${name} > *`));
    return html`<section class=${name} part="group" role="group" aria-label=${title} ?hidden=${isHidden}>
      <div class="title" part="title" aria-hidden="true">${title}</div>
      ${widgets}
    </section>`;
  }

  /** An outage or a bad input fails every widget alike, and the controls have already said so. */
  #onlyRepeatsError(widgets: ContainedWidget[]): boolean {
    const message = this.widgets('oap-controls').at(0)?.error?.message;
    const hasMoreToShow = ({ data, error }: ContainedWidget) => data !== null || (!!error && error.message !== message);
    return !!message && !widgets.some(hasMoreToShow);
  }

  /** A pick does not reload the list that it was made in, whose row would then be older than the totals for that row. */
  #keepInStep(): void {
    const isNewRow = this.service === this.#lastService ? this.instance !== this.#lastInstance : !!this.#keptAgentList;
    if (!isNewRow || !this.#hasFirstPicture) return;
    for (const widget of this.widgets('section > :not(conversation-list)')) widget.reload();
  }

  #agentListPlace(): AgentListPlace {
    if (this.#noAgentCode) return 'top';
    return this.#keptAgentList?.place ?? (isAllAgents(this.service) ? 'movers' : undefined);
  }

  #keepAgentList({ detail: { service = '' } }: CustomEvent<SelectDetail>): void {
    this.#keptAgentList = { place: this.#agentListPlace(), service };
  }

  #missingAgentCode(): string | undefined {
    const code = this.renderRoot.querySelector('cache-share-gauge')?.error?.code;
    return NO_AGENT_CODES.find((each) => each === code);
  }

  #toolList() {
    return this.renderRoot.querySelector('mcp-tool-list');
  }

  #tools(): string[] {
    return this.#toolList()?.data?.rows.map(({ name }) => name) ?? [];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-dashboard': AgentDashboard;
  }
}
