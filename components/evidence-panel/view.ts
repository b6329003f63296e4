import { html, nothing } from 'lit';
import { queueHeavyWork } from '../../src/async/scheduler.js';
import { stepName } from '../../src/conversation/content/step-summary.js';
import type { Highlight } from '../../src/conversation/content/text-spans.js';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { evidenceOf } from '../../src/conversation/evidence/evidence.js';
import { areRecordsAtHand, readRecordsOf } from '../../src/conversation/model/large-records.js';
import type { RecordList } from '../../src/conversation/model/record-list.js';
import { relationsOf } from '../../src/conversation/model/relations.js';
import { highlightRanges } from '../../src/conversation/search/search-terms.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { kindName } from '../../src/conversation/model/vocabulary.js';
import { formatInstant } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { excerpt } from '../../src/widget-error.js';
import { emit } from '../shared/base/events.js';
import { lazyView, lazyViewsDrawn } from '../shared/conversation/content/lazy-view.js';
import { note } from '../shared/conversation/content/note.js';
import { contentStyles } from '../shared/conversation/content/styles.js';
import { tabStyles } from '../shared/ui/tab-styles.js';
import type { ConversationView, ViewHost, ViewInputs } from '../shared/conversation/conversation-view.js';
import { freshFor } from '../shared/ui/fresh-for.js';
import { CLOSE, icon } from '../shared/ui/icons.js';
import { renderMessage, renderWaiting } from '../shared/ui/messages.js';
import type { PanelContext, SelectedStep, StepContext } from './context.js';
import { detailsTab } from './details-tab.js';
import { evidenceTab } from './evidence-tab.js';
import { executionTab } from './execution-tab.js';
import { changesCode, promptCode } from './lazy-views.js';
import { overview } from './overview.js';
import { badge } from './parts.js';
import { relationsTab } from './relations-tab.js';
import { panelStyles } from './styles.js';
import { readPosition, readTab, type Tab } from './tab-names.js';
import { tabList } from './tabs.js';

type PanelHost = ViewHost<{ tab: string | null; position: number | string | null }>;

/** The selected step's tabs, or the overview. */
export class PanelView implements ConversationView {
  static readonly styles = [contentStyles, tabStyles, panelStyles];

  readonly #host: PanelHost;
  /** Names the step, tab and position of the last update. The panel scrolls to its top when they change. */
  #contentKey = '';
  /** Kept up by scroll events, since reading `scrollTop` in an update would force a layout. */
  #isScrolled = false;
  #selection?: SelectedStep & { conversation: Conversation; revision: number };
  /** Set while the selected step's records are read, if they are too many to read at once. */
  #readingRecords?: Promise<unknown>;
  #highlight?: { search: string; find: Highlight };

  constructor(host: PanelHost) {
    this.#host = host;
  }

  renderActions({ step, locale }: ViewInputs): unknown {
    if (!step) return nothing;
    const label = locale.msg('Clear the selection');
    return html`<button type="button" class="quiet" title=${label} aria-label=${label} @click=${() => this.#jumpTo(-1)}>
      ${icon(CLOSE)}
    </button>`;
  }

  render(inputs: ViewInputs): unknown {
    const { locale, step: stepId, selectedStep } = inputs;
    const tab = this.#tab;
    const panelContext = this.#panelContext(inputs);
    if (selectedStep >= 0 && !this.#hasRecordsOf(inputs)) return renderWaiting(locale.msg('Loading…'));
    const context = selectedStep >= 0 ? this.#stepContext(panelContext, selectedStep) : undefined;
    let content: unknown;
    if (context) content = this.#renderTab(context);
    else content = stepId ? this.#renderAbsentStep(inputs) : overview(panelContext, tab === 'changes');
    return html`${context ? this.#renderStepLine(context) : nothing}
      ${context ? tabList(context, tab, (picked) => this.#choose(picked)) : nothing}
      <div
        id="panel"
        class="panel"
        part="panel"
        role=${context ? 'tabpanel' : 'group'}
        aria-labelledby=${context ? `tab-${tab}` : nothing}
        aria-label=${context ? nothing : locale.msg('Overview')}
        tabindex="0"
        @scroll=${this.#onScroll}
      >
        ${context ? this.#renderMistyped(inputs) : nothing} ${freshFor(`${tab} ${stepId}`, content)}
      </div>`;
  }

  updated({ step }: ViewInputs): void {
    const contentKey = JSON.stringify([step, this.#tab, this.#position]);
    if (contentKey !== this.#contentKey && this.#isScrolled) this.#panel!.scrollTop = 0;
    this.#contentKey = contentKey;
  }

  drawn(): Promise<unknown> {
    return (this.#readingRecords ?? Promise.resolve()).then(lazyViewsDrawn);
  }

  release(): void {
    this.#selection = undefined;
    this.#isScrolled = false;
  }

  get #tab(): Tab {
    return readTab(this.#host.element.tab) ?? 'evidence';
  }

  get #position(): number {
    return readPosition(this.#host.element.position) ?? 1;
  }

  get #panel(): HTMLElement | null {
    return this.#host.element.renderRoot.querySelector('#panel');
  }

  readonly #onScroll = ({ target }: Event) => {
    this.#isScrolled = (target as Element).scrollTop > 0;
  };

  #jumpTo(step: number): void {
    this.#keepFocus();
    this.#host.selectStep(step);
  }

  /** Applies the reader's choice of tab and position, unless the page prevents it. */
  #choose(tab: Tab, position = this.#position): void {
    const { element } = this.#host;
    const changes = {
      ...(tab !== readTab(element.tab) && { tab }),
      ...(position !== readPosition(element.position) && { position }),
    };
    if (Object.keys(changes).length > 0 && emit(element, 'oap-select', { ...changes })) Object.assign(element, changes);
  }

  #renderStepLine({ locale, zone, conversation, step, node }: StepContext) {
    const [kind, name] = [kindName(locale, node.kind), stepName(locale, conversation, step)];
    return html`<div class="step-line caption">
      <strong class="ellipsis" title=${name}><bdi>${name}</bdi></strong>
      ${node.name ? html`<span class="muted">${excerpt(kind)}</span>` : nothing}
      ${conversation.is(step, StepFlag.failure) ? badge(node.failed ? locale.msg('Failed') : locale.msg('Error'), 'danger') : nothing}
      ${node.at ? html`<span class="muted step-time">${formatInstant(locale, node.at, zone, 'second')}</span>` : nothing}
    </div>`;
  }

  /** Both come from links, which people edit, so a wrong one leaves the panel usable. */
  #renderMistyped({ locale: { msg } }: ViewInputs) {
    const { tab, position } = this.#host.element;
    if (!readTab(tab)) return note(msg(str`There is no tab “${excerpt(String(tab))}”, so the first is shown.`));
    if (readPosition(position) || this.#tab !== 'evidence') return nothing;
    return note(msg(str`This step has no position ${excerpt(String(position))}, so its first is shown.`));
  }

  #renderAbsentStep({ conversation, locale: { msg }, step }: ViewInputs) {
    const id = excerpt(step);
    if (!conversation.ended) return renderWaiting(msg(str`Step ${id} has not been read yet.`));
    if (conversation.indexOf(step) >= 0) return renderMessage(msg('The selected step is outside the excerpt.'));
    return renderMessage(
      conversation.complete
        ? msg(str`This conversation has no step ${id}.`)
        : msg(str`Step ${id} is not in the part of the conversation that could be read.`),
    );
  }

  #renderTab(context: StepContext): unknown {
    const { locale } = context;
    switch (this.#tab) {
      case 'evidence':
        return evidenceTab(context, this.#position);
      case 'details':
        return detailsTab(context);
      case 'relations':
        return relationsTab(context);
      case 'execution':
        return executionTab(context);
      case 'changes':
        return lazyView(locale, changesCode, ({ changesTab }) => changesTab(context));
      case 'prompt':
        return lazyView(locale, promptCode, ({ promptTab }) => promptTab(context));
    }
  }

  #panelContext(inputs: ViewInputs): PanelContext {
    const { shown, conversation, locale, zone } = inputs;
    const search = inputs.search.trim();
    if (this.#highlight?.search !== search) this.#highlight = { search, find: (text) => highlightRanges(text, search) };
    return {
      locale,
      zone,
      shown,
      conversation,
      excerpt: inputs.excerpt,
      highlight: search ? this.#highlight.find : undefined,
      jumpTo: (step) => this.#jumpTo(step),
    };
  }

  /** Starts to read the selected step's records where that takes a while, and draws again when they are there. */
  #hasRecordsOf({ conversation, selectedStep: step }: ViewInputs): boolean {
    const lists: RecordList<unknown>[] = [conversation.changes, conversation.executions, conversation.relations];
    if (lists.every((list) => areRecordsAtHand(list, step))) return true;
    this.#readingRecords ??= this.#readRecords(conversation, lists, step).catch(this.#host.crash);
    return false;
  }

  async #readRecords(conversation: Conversation, lists: RecordList<unknown>[], step: number): Promise<void> {
    try {
      for (const list of lists) await readRecordsOf(conversation, list, step);
      // To list them and to draw them are a task each.
      await queueHeavyWork();
      this.#selectionOf(conversation, step);
      await queueHeavyWork();
    } finally {
      this.#readingRecords = undefined;
    }
    this.#host.requestUpdate();
  }

  #selectionOf(conversation: Conversation, step: number): SelectedStep {
    const { revision } = conversation;
    const held = this.#selection;
    if (held?.conversation !== conversation || held.revision !== revision || held.step !== step) {
      const node = conversation.node(step);
      const [evidence, relations] = [evidenceOf(conversation, step, node), relationsOf(conversation, step)];
      this.#selection = { conversation, revision, step, node, evidence, relations };
    }
    return this.#selection!;
  }

  #stepContext(context: PanelContext, step: number): StepContext {
    const selection = this.#selectionOf(context.conversation, step);
    return {
      ...context,
      ...selection,
      showEvidence: (entry) => {
        if (this.#tab !== 'evidence') this.#keepFocus();
        this.#choose('evidence', selection.evidence.indexOf(entry) + 1);
      },
    };
  }

  /** Moves the focus to the panel, since the button that has it is about to be removed. */
  #keepFocus(): void {
    this.#panel?.focus({ preventScroll: true });
  }
}
