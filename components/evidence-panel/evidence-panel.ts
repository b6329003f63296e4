import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Highlight } from '../../src/conversation/content/text-spans.js';
import type { Conversation } from '../../src/conversation/conversation.js';
import { evidenceOf } from '../../src/conversation/evidence.js';
import { relationsOf } from '../../src/conversation/relations.js';
import { highlightRanges } from '../../src/conversation/search.js';
import { StepFlag } from '../../src/conversation/step-columns.js';
import { kindName } from '../../src/conversation/vocabulary.js';
import { formatInstant } from '../../src/format.js';
import { badInput, parseKeyword } from '../../src/inputs/parse.js';
import { str } from '../../src/locale.js';
import { excerpt } from '../../src/widget-error.js';
import { lazyView, lazyViewsDrawn } from '../shared/content/lazy-view.js';
import { contentStyles } from '../shared/content/styles.js';
import { type ConversationDocument, ConversationWidget } from '../shared/conversation-widget.js';
import { emit } from '../shared/events.js';
import { freshFor } from '../shared/fresh-for.js';
import { CLOSE, icon } from '../shared/icons.js';
import { renderMessage, renderWaiting } from '../shared/messages.js';
import { widgetStyles } from '../shared/styles.js';
import type { PanelContext, SelectedStep, StepContext } from './context.js';
import { detailsTab } from './details-tab.js';
import { evidenceTab } from './evidence-tab.js';
import { executionTab } from './execution-tab.js';
import { loadChanges, loadPrompt } from './lazy-views.js';
import { overview } from './overview.js';
import { badge } from './parts.js';
import { relationsTab } from './relations-tab.js';
import { panelStyles } from './styles.js';
import { type Tab, tabList, TABS } from './tabs.js';

function parsePosition(value: number | string | null | undefined): number {
  const typed = String(value ?? '').trim() || '1';
  if (/^0*[1-9]\d*$/.test(typed)) return Number(typed);
  throw badInput('position', typed, ({ msg }) => msg('a whole number from 1'));
}

/**
 * The selected step and what it rests on: its records, details, relations, executions, file changes and prompt.
 * With no step selected, it shows the conversation's verification, failures and changed files.
 * @tag evidence-panel
 * @fires oap-select - The reader picked a `step`, a `tab` or a `position`. Cancel to prevent it.
 * @csspart tabs - The row of tabs.
 * @csspart panel - The scrolling area below it.
 */
export class EvidencePanel extends ConversationWidget {
  static override styles = [widgetStyles, contentStyles, panelStyles];

  /** `evidence` (default), `details`, `relations`, `execution`, `changes` or `prompt`. */
  @property() tab: string | null = 'evidence';

  /** The chip shown on the Evidence tab, from 1. It goes back to 1 on another step, unless it is set with that step. */
  @property({ hasChanged: () => true, converter: (value) => Number(value ?? 1) || value })
  position: number | string | null = 1;

  #previousStep = '';
  #scrolledFor = '';
  #isScrolled = false;
  #selection?: SelectedStep & { conversation: Conversation; revision: number };
  #highlight?: { search: string; find: Highlight };

  protected defaultHeading(): string {
    return this.locale.msg('Evidence');
  }

  protected override checkInputs(): void {
    super.checkInputs();
    parseKeyword('tab', this.tab, TABS);
    parsePosition(this.position);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (this.#previousStep && this.step !== this.#previousStep && !changed.has('position')) this.position = 1;
    this.#previousStep = this.step;
    if (!this.result) this.#selection = undefined;
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    const place = JSON.stringify([this.step, this.tab, this.position]);
    const panel = this.#panel;
    // Reading `scrollTop` would force a layout, so the panel notes when it has been scrolled.
    if (place !== this.#scrolledFor && panel && this.#isScrolled) panel.scrollTop = 0;
    this.#scrolledFor = place;
  }

  protected override drawn(): Promise<unknown> {
    return lazyViewsDrawn();
  }

  protected override renderActions(): unknown {
    if (!this.step) return nothing;
    const label = this.locale.msg('Clear the selection');
    return html`<button type="button" class="quiet" title=${label} aria-label=${label} @click=${() => this.#jumpTo(-1)}>
      ${icon(CLOSE)}
    </button>`;
  }

  protected renderContent(shown: ConversationDocument): unknown {
    const panelContext = this.#panelContext(shown);
    const step = this.selectedStep;
    const context = step >= 0 ? this.#stepContext(panelContext, step) : undefined;
    const tab = parseKeyword('tab', this.tab, TABS);
    let content: unknown;
    if (context) content = this.#renderTab(context, tab);
    else content = this.step ? this.#renderAbsentStep(shown) : overview(panelContext, tab === 'changes');
    return html`${context ? this.#renderStepLine(context) : nothing}
      ${context ? tabList(context, tab, (picked) => this.#choose({ tab: picked })) : nothing}
      <div
        id="panel"
        class="panel"
        part="panel"
        role=${context ? 'tabpanel' : 'group'}
        aria-labelledby=${context ? `tab-${tab}` : nothing}
        aria-label=${context ? nothing : this.locale.msg('Overview')}
        tabindex="0"
        @scroll=${this.#onScroll}
      >
        ${freshFor(`${tab} ${this.step}`, content)}
      </div>`;
  }

  readonly #onScroll = ({ target }: Event) => {
    this.#isScrolled = (target as Element).scrollTop > 0;
  };

  get #panel(): HTMLElement | null {
    return this.renderRoot.querySelector('#panel');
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

  #renderAbsentStep({ conversation }: ConversationDocument) {
    const { msg } = this.locale;
    const id = excerpt(this.step);
    if (!conversation.ended) return renderWaiting(msg(str`Step ${id} has not been read yet.`));
    return renderMessage(
      conversation.complete
        ? msg(str`This conversation has no step ${id}.`)
        : msg(str`Step ${id} is not in the part of the conversation that could be read.`),
    );
  }

  #renderTab(context: StepContext, tab: Tab): unknown {
    switch (tab) {
      case 'evidence':
        return evidenceTab(context, parsePosition(this.position));
      case 'details':
        return detailsTab(context);
      case 'relations':
        return relationsTab(context);
      case 'execution':
        return executionTab(context);
      case 'changes':
        return lazyView(this.locale, loadChanges, ({ changesTab }) => changesTab(context));
      case 'prompt':
        return lazyView(this.locale, loadPrompt, ({ promptTab }) => promptTab(context));
    }
  }

  #panelContext(shown: ConversationDocument): PanelContext {
    const search = this.search.trim();
    if (this.#highlight?.search !== search) this.#highlight = { search, find: (text) => highlightRanges(text, search) };
    return {
      locale: this.locale,
      zone: this.zone,
      shown,
      conversation: shown.conversation,
      highlight: search ? this.#highlight.find : undefined,
      jumpTo: (step) => this.#jumpTo(step),
    };
  }

  #stepContext(context: PanelContext, step: number): StepContext {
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
        if (parseKeyword('tab', this.tab, TABS) !== 'evidence') this.#keepFocus();
        this.#choose({ tab: 'evidence', position: selection.evidence.indexOf(entry) + 1 });
      },
    };
  }

  /** Applies the reader's choice of tab or chip, unless the host prevents it. */
  #choose({ tab, position }: { tab: Tab; position?: number }): void {
    const changes = {
      ...(tab !== parseKeyword('tab', this.tab, TABS) && { tab }),
      ...(position !== undefined && position !== parsePosition(this.position) && { position }),
    };
    if (Object.keys(changes).length > 0 && emit(this, 'oap-select', { ...changes })) Object.assign(this, changes);
  }

  #jumpTo(step: number): void {
    this.#keepFocus();
    this.selectStep(step);
  }

  /** The button that was used is about to go. */
  #keepFocus(): void {
    this.#panel?.focus({ preventScroll: true });
  }
}
