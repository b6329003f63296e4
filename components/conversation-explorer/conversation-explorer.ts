import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { SelectDetail, StatusDetail } from '../shared/base/events.js';
import { CHEVRON_LEFT, icon } from '../shared/ui/icons.js';
import { LayoutElement } from '../shared/base/layout.js';
import { themeClasses } from '../shared/base/settings.js';
import { combineStatuses, LOADING } from '../shared/base/status-controller.js';
import { explorerStyles } from './styles.js';

type Side = 'insights' | 'evidence';

/**
 * The conversation list, and the picked conversation's timeline, transcript, insights and evidence.
 * @tag conversation-explorer
 * @fires oap-select - The reader picked a conversation, step, search, filter or tab. Cancel to prevent it.
 * @csspart list - The conversation list.
 * @csspart timeline - The timeline.
 * @csspart transcript - The transcript.
 * @csspart side - The insights and the evidence, with the switch between them.
 * @cssprop --oap-gap - The space between widgets.
 */
export class ConversationExplorer extends LayoutElement {
  static override styles = explorerStyles;

  /** The evidence panel's tab. */
  @property() tab: string | null = 'evidence';

  @state() private side: Side = 'insights';
  /** The reader went back to the list, where there is no room for it beside the conversation. */
  @state() private isListing = false;

  #conversationKey = '';
  #step = '';
  /** A step picked in the insights leaves them on screen, so that the reader can go down their rows. */
  #stepFromInsights?: string;
  /** A selector for what gets the focus after the next update. */
  #focusNext?: string;

  /** Asks for the list and the conversation again. */
  override reload(): void {
    // The views share one download, and reloading one reloads them all, unless they have nothing to share yet.
    const transcript = this.renderRoot?.querySelector('conversation-transcript');
    const widgets = transcript?.data ? this.widgets('conversation-list, conversation-transcript') : this.widgets();
    for (const widget of widgets) widget.reload();
  }

  /** With a conversation open, it is the conversation's status, so that an empty range does not hide it. */
  protected override summarize(): StatusDetail {
    if (this.inputs.conversationKey() !== this.#conversationKey) return LOADING;
    return combineStatuses(this.widgets(this.#conversationKey ? '.views *' : 'conversation-list'));
  }

  protected override willUpdate(): void {
    const conversationKey = this.inputs.conversationKey();
    if (conversationKey !== this.#conversationKey) {
      this.isListing = false;
      this.side = this.step ? 'evidence' : 'insights';
    } else if (this.step && this.step !== this.#step && this.step !== this.#stepFromInsights) this.side = 'evidence';
    this.#conversationKey = conversationKey;
    this.#step = this.step;
  }

  protected override updated(): void {
    const target = this.#focusNext && this.renderRoot.querySelector<HTMLElement>(this.#focusNext);
    this.#focusNext = undefined;
    if (target && target.checkVisibility()) target.focus({ preventScroll: true });
  }

  protected override render(): TemplateResult {
    const isOpen = !!this.#conversationKey;
    const hasList = !this.src.trim();
    const classes = `frame ${themeClasses(this)} ${isOpen ? 'open' : ''} ${this.isListing ? 'listing' : ''}`;
    return html`<div class=${classes} @oap-select=${this.#onSelect}>
      ${isOpen && hasList ? this.#renderSwitch() : nothing}
      ${hasList ? html`<conversation-list part="list" @click=${this.#reopen} @keydown=${this.#reopen}></conversation-list>` : nothing}
      ${isOpen ? this.#renderViews() : nothing}
    </div>`;
  }

  #renderSwitch(): TemplateResult {
    const { msg } = this.surroundings.locale;
    return html`<button class="switch" @click=${() => (this.isListing = !this.isListing)}>
      ${icon(CHEVRON_LEFT)}${this.isListing ? msg('Back to the open conversation') : msg('All conversations')}
    </button>`;
  }

  #renderViews(): TemplateResult {
    const { msg } = this.surroundings.locale;
    const sideButton = (side: Side, label: string) =>
      html`<button data-side=${side} aria-pressed=${this.side === side} @click=${() => (this.side = side)}>
        ${label}
      </button>`;
    return html`<div class="views">
      <conversation-timeline part="timeline"></conversation-timeline>
      <conversation-transcript part="transcript"></conversation-transcript>
      <div class="side" part="side">
        <div class="sides">${sideButton('insights', msg('Insights'))}${sideButton('evidence', msg('Evidence'))}</div>
        <conversation-insights ?hidden=${this.side !== 'insights'}></conversation-insights>
        <evidence-panel ?hidden=${this.side !== 'evidence'} .tab=${this.tab}></evidence-panel>
      </div>
    </div>`;
  }

  /** Picking the row of the open conversation goes back to it. That changes no input, so no `oap-select` tells of it. */
  readonly #reopen = {
    capture: true,
    handleEvent: (event: Event) => {
      if (event instanceof KeyboardEvent && event.key !== 'Enter' && event.key !== ' ') return;
      const target = event.composedPath()[0] as Element;
      const row = (target.ariaActiveDescendantElement ?? target).closest('[role=row]');
      if (!this.isListing || row?.ariaSelected !== 'true') return;
      this.isListing = false;
      this.#focusNext = '.switch';
    },
  };

  #onSelect(event: CustomEvent<SelectDetail>): void {
    const { detail } = event;
    const source = (event.target as Element).localName;
    this.#stepFromInsights = source === 'conversation-insights' ? detail.step : undefined;
    // The host's listeners run after this one, and may still cancel the event.
    queueMicrotask(() => {
      if (event.defaultPrevented) return;
      if (detail.tab) this.tab = detail.tab;
      // The list may be about to give way to the conversation, and the focus must not go with it.
      if (detail.conversation) this.#focusNext = '.switch';
      this.requestUpdate();
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-explorer': ConversationExplorer;
  }
}
