import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import type { SelectDetail, StatusDetail } from '../shared/base/events.js';
import { CHEVRON_LEFT, icon } from '../shared/ui/icons.js';
import { LayoutElement } from '../shared/base/layout.js';
import { themeClasses } from '../shared/base/settings.js';
import { combineStatuses, LOADING } from '../shared/base/status-controller.js';
import { whenIdle } from '../shared/host/idle.js';
import { addStyles } from '../shared/ui/add-styles.js';
import { styleProps } from '../shared/ui/style-props.js';
import type { FileOpener, Panes } from './controls.js';
import { explorerStyles } from './styles.js';

type Side = 'insights' | 'evidence';

const CONTROLS_CODE = new Deferred(() => import('./controls.js'));

/**
 * The conversation list, and the picked conversation's timeline, transcript, insights and evidence.
 * @tag conversation-explorer
 * @fires oap-select - The reader picked a conversation, file, step, search, filter or tab. Cancel to prevent it.
 * @csspart bar - The title and the buttons above the panes.
 * @csspart list - The conversation list.
 * @csspart timeline - The timeline.
 * @csspart transcript - The transcript.
 * @csspart side - The insights and the evidence.
 * @cssprop --oap-gap - The space between widgets.
 */
export class ConversationExplorer extends LayoutElement {
  static override styles = explorerStyles;

  /** The evidence panel's tab. */
  @property() tab: string | null = 'evidence';

  /** @internal Set by the dashboard, which has its own list, and puts the way back to it in the `back` slot. */
  @property({ attribute: false }) isAlone = false;

  @state() private side: Side = 'insights';
  /** The reader went back to the list, where there is no room for it beside the conversation. */
  @state() private isListing = false;

  /** Where there is room for only one of them, the side pane shows in place of the transcript. */
  @state() private isSideInFront = false;

  #controls?: { panes: Panes; opener?: FileOpener };
  #conversationKey = '';
  #step = '';
  /** A step picked in the insights leaves them on screen, so that the reader can go down their rows. */
  #stepFromInsights?: string;
  /** A selector for what gets the focus after the next update. */
  #focusNext?: string;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.#loadControls();
  }

  /** Asks for the list and the conversation again. */
  override reload(): void {
    // The views share one download, and reloading one reloads them all, unless they have nothing to share yet.
    const widgets = this.#transcript?.data
      ? this.widgets('conversation-list, conversation-transcript')
      : this.widgets();
    for (const widget of widgets) widget.reload();
  }

  /** With a conversation open, it is the conversation's status, so that an empty range does not hide it. */
  protected override summarize(): StatusDetail {
    const awaitsControls = !this.#controls && !CONTROLS_CODE.hasFailed;
    if (awaitsControls || this.inputs.conversationKey() !== this.#conversationKey) return LOADING;
    return combineStatuses(this.widgets(this.#conversationKey ? '.views *' : 'conversation-list'));
  }

  protected override willUpdate(): void {
    const conversationKey = this.inputs.conversationKey();
    if (conversationKey !== this.#conversationKey) {
      this.isListing = this.isSideInFront = false;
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
    const { locale } = this.surroundings;
    const isOpen = !!this.#conversationKey;
    const { panes, opener } = this.#controls ?? {};
    const hasList = this.#hasList;
    const states = {
      open: isOpen,
      listing: this.isListing,
      frameless: this.frameless,
      failed: this.#transcript?.status === 'error' && !this.#transcript.data?.steps,
      'has-error': this.#transcript?.status === 'error',
      'side-in-front': this.isSideInFront,
      'has-controls': this.#isUnderControls,
    };
    const classes = Object.entries(states).flatMap(([name, isOn]) => (isOn ? name : []));
    return html`<div
      class="frame ${themeClasses(this)} ${classes.join(' ')} ${panes?.classes ?? ''}"
      @oap-select=${this.#onSelect}
      ${styleProps(panes?.sizes ?? {})}
    >
      <div class="bar" part="bar">
        ${this.isAlone ? html`<slot name="back"></slot>` : nothing}
        ${isOpen && hasList ? [this.#renderSwitch(), panes?.renderToggle(locale, 'list')] : nothing}
        ${isOpen ? html`<bdi class="title ellipsis" tabindex="-1" title=${this.#title}>${this.#title}</bdi>` : nothing}
        ${opener?.renderButton(locale)} ${isOpen ? this.#renderPaneButtons() : nothing}
      </div>
      <div class="panes">${hasList ? this.#renderList(isOpen) : nothing} ${isOpen ? this.#renderViews() : nothing}</div>
      ${opener?.renderDropZone(locale)}
    </div>`;
  }

  get #transcript() {
    return this.renderRoot?.querySelector('conversation-transcript');
  }

  /** A page that names a file offers no list. A file that the reader opens leaves the way back to it. */
  get #hasList(): boolean {
    if (this.isAlone) return false;
    const src = this.inputs.nearest('src');
    if (!src?.value.trim()) return true;
    return !!src.pickerId && !src.hostSetting?.value && !!this.endpoint;
  }

  get #title(): string {
    return this.#transcript?.data?.summary?.title || this.#controls?.opener?.fileName || this.conversation;
  }

  /** The page's own controls then choose the runtime. */
  get #isUnderControls(): boolean {
    const nodes = this.inputs.scope()?.subtree() ?? [];
    return nodes.some(({ element }) => (element as Element | undefined)?.localName === 'oap-controls');
  }

  async #loadControls(): Promise<void> {
    const code = await CONTROLS_CODE.tryLoad();
    if (code && !this.#controls) {
      addStyles(this, [code.styles]);
      whenIdle(code.fetchViewCode);
      this.#controls = { panes: new code.Panes(this), opener: this.isAlone ? undefined : new code.FileOpener(this) };
    }
    this.requestUpdate();
  }

  #renderSwitch(): TemplateResult {
    const { msg } = this.surroundings.locale;
    const label = this.isListing ? msg('Back to the open conversation') : msg('All conversations');
    return html`<button class="switch" aria-label=${label} @click=${() => (this.isListing = !this.isListing)}>
      ${icon(CHEVRON_LEFT)}<span>${label}</span>
    </button>`;
  }

  #renderPaneButtons(): TemplateResult {
    const { locale } = this.surroundings;
    const panes = this.#controls?.panes;
    const labels = {
      transcript: locale.msg('Transcript'),
      insights: locale.msg('Insights'),
      evidence: locale.msg('Evidence'),
    };
    const show = (name: keyof typeof labels) => {
      this.isSideInFront = name !== 'transcript';
      if (name !== 'transcript') this.side = name;
      panes?.show('side');
    };
    const buttons = (names: (keyof typeof labels)[], shown: string) =>
      names.map(
        (name) =>
          html`<button data-side=${name} aria-pressed=${name === shown} @click=${() => show(name)}>
            ${labels[name]}
          </button>`,
      );
    // The styles show one of the two groups: the second where the transcript and the side pane must take turns.
    return html`${panes?.renderToggle(locale, 'timeline')} ${panes?.renderToggle(locale, 'side')}
      <div class="sides">${buttons(['insights', 'evidence'], this.side)}</div>
      <div class="sides turns">
        ${buttons(['transcript', 'insights', 'evidence'], this.isSideInFront ? this.side : 'transcript')}
      </div>`;
  }

  #renderList(isOpen: boolean): TemplateResult {
    return html`<conversation-list
        part="list"
        .itemListClass=${isOpen && this.#controls ? CONTROLS_CODE.module.ItemList : undefined}
        @click=${this.#reopen}
        @keydown=${this.#reopen}
      ></conversation-list>
      ${isOpen ? this.#controls?.panes.renderDivider(this.surroundings.locale, 'list') : nothing}`;
  }

  #renderViews(): TemplateResult {
    const { locale } = this.surroundings;
    const panes = this.#controls?.panes;
    return html`<div class="views">
      <div class="main">
        <conversation-timeline part="timeline" compact .heading=${locale.msg('Timeline')}></conversation-timeline>
        ${panes?.renderDivider(locale, 'timeline')}
        <conversation-transcript part="transcript"></conversation-transcript>
      </div>
      ${panes?.renderDivider(locale, 'side')}
      <div class="side" part="side">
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
      const row = (target.ariaActiveDescendantElement ?? target).closest('[role=option]');
      if (!this.isListing || row?.ariaSelected !== 'true') return;
      this.isListing = false;
      this.#focusNext = '.title';
    },
  };

  #onSelect(event: CustomEvent<SelectDetail>): void {
    const { detail } = event;
    const source = (event.target as Element).localName;
    const keepsList = !!this.#conversationKey && !this.isListing;
    this.#stepFromInsights = source === 'conversation-insights' ? detail.step : undefined;
    // The host's listeners run after this one, and may still cancel the event.
    queueMicrotask(() => {
      if (event.defaultPrevented) return;
      if (detail.tab) this.tab = detail.tab;
      // The list may be about to give way to the conversation, and the focus must not go with it.
      if (detail.conversation && !keepsList) this.#focusNext = '.title';
      this.requestUpdate();
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-explorer': ConversationExplorer;
  }
}
