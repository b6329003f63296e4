// What the element needs only once it has a conversation.
import { html, nothing } from 'lit';
import type { Highlight } from '../../src/conversation/content/text-spans.js';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { evidenceOf } from '../../src/conversation/evidence/evidence.js';
import { relationsOf } from '../../src/conversation/model/relations.js';
import { highlightRanges } from '../../src/conversation/search/search.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { kindName } from '../../src/conversation/model/vocabulary.js';
import { formatInstant } from '../../src/text/format.js';
import { str, type Locale } from '../../src/text/locale.js';
import { excerpt } from '../../src/widget-error.js';
import { lazyView, lazyViewsDrawn } from '../shared/conversation/content/lazy-view.js';
import { contentStyles } from '../shared/conversation/content/styles.js';
import type { ConversationDocument } from '../shared/conversation/conversation-widget.js';
import { freshFor } from '../shared/ui/fresh-for.js';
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
import type { Tab } from './tab-names.js';
import { tabList } from './tabs.js';

export const styles = [contentStyles, panelStyles];

interface PanelHost {
  root: ParentNode;
  selectStep(step: number): void;
  choose(choice: { tab: Tab; position?: number }): void;
}

interface PanelInputs {
  shown: ConversationDocument;
  locale: Locale;
  zone?: string;
  stepId: string;
  /** The index of `stepId`, or -1. */
  selectedStep: number;
  search: string;
  tab: Tab;
  position: number;
}

/** The selected step's tabs, or the overview. */
export class PanelView {
  #place = '';
  #scrolledFor = '';
  #isScrolled = false;
  #selection?: SelectedStep & { conversation: Conversation; revision: number };
  #highlight?: { search: string; find: Highlight };

  constructor(readonly host: PanelHost) {}

  updated(): void {
    const panel = this.#panel;
    // Reading `scrollTop` would force a layout, so the panel notes when it has been scrolled.
    if (this.#place !== this.#scrolledFor && panel && this.#isScrolled) panel.scrollTop = 0;
    this.#scrolledFor = this.#place;
  }

  drawn(): Promise<unknown> {
    return lazyViewsDrawn();
  }

  jumpTo(step: number): void {
    this.#keepFocus();
    this.host.selectStep(step);
  }

  render(inputs: PanelInputs): unknown {
    const { locale, stepId, tab, position } = inputs;
    this.#place = JSON.stringify([stepId, tab, position]);
    const panelContext = this.#panelContext(inputs);
    const context = inputs.selectedStep >= 0 ? this.#stepContext(panelContext, inputs) : undefined;
    let content: unknown;
    if (context) content = this.#renderTab(context, inputs);
    else content = stepId ? this.#renderAbsentStep(inputs) : overview(panelContext, tab === 'changes');
    return html`${context ? this.#renderStepLine(context) : nothing}
      ${context ? tabList(context, tab, (picked) => this.host.choose({ tab: picked })) : nothing}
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
        ${freshFor(`${tab} ${stepId}`, content)}
      </div>`;
  }

  readonly #onScroll = ({ target }: Event) => {
    this.#isScrolled = (target as Element).scrollTop > 0;
  };

  get #panel(): HTMLElement | null {
    return this.host.root.querySelector('#panel');
  }

  #renderStepLine({ locale, zone, conversation, step, node }: StepContext) {
    const kind = kindName(locale, node.kind);
    return html`<div class="step-line caption">
      <strong class="ellipsis" title=${excerpt(node.name ?? kind, 200)}
        ><bdi>${excerpt(node.name ?? kind, 200)}</bdi></strong
      >
      ${node.name ? html`<span class="muted">${excerpt(kind)}</span>` : nothing}
      ${conversation.is(step, StepFlag.failure) ? badge(node.failed ? locale.msg('Failed') : locale.msg('Error'), 'danger') : nothing}
      ${node.at ? html`<span class="muted step-time">${formatInstant(locale, node.at, zone, 'second')}</span>` : nothing}
    </div>`;
  }

  #renderAbsentStep({ shown: { conversation }, locale: { msg }, stepId }: PanelInputs) {
    const id = excerpt(stepId);
    if (!conversation.ended) return renderWaiting(msg(str`Step ${id} has not been read yet.`));
    return renderMessage(
      conversation.complete
        ? msg(str`This conversation has no step ${id}.`)
        : msg(str`Step ${id} is not in the part of the conversation that could be read.`),
    );
  }

  #renderTab(context: StepContext, { tab, position, locale }: PanelInputs): unknown {
    switch (tab) {
      case 'evidence':
        return evidenceTab(context, position);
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

  #panelContext({ shown, locale, zone, search: typed }: PanelInputs): PanelContext {
    const search = typed.trim();
    if (this.#highlight?.search !== search) this.#highlight = { search, find: (text) => highlightRanges(text, search) };
    return {
      locale,
      zone,
      shown,
      conversation: shown.conversation,
      highlight: search ? this.#highlight.find : undefined,
      jumpTo: (step) => this.jumpTo(step),
    };
  }

  #stepContext(context: PanelContext, { selectedStep: step, tab }: PanelInputs): StepContext {
    const { conversation } = context;
    const { revision } = conversation;
    const held = this.#selection;
    if (held?.conversation !== conversation || held.revision !== revision || held.step !== step) {
      const node = conversation.node(step);
      const [evidence, relations] = [evidenceOf(conversation, step, node), relationsOf(conversation, step)];
      this.#selection = { conversation, revision, step, node, evidence, relations };
    }
    const selection = this.#selection!;
    return {
      ...context,
      ...selection,
      showEvidence: (entry) => {
        if (tab !== 'evidence') this.#keepFocus();
        this.host.choose({ tab: 'evidence', position: selection.evidence.indexOf(entry) + 1 });
      },
    };
  }

  /** The button that was used is about to go. */
  #keepFocus(): void {
    this.#panel?.focus({ preventScroll: true });
  }
}
