import { css, html, nothing, type ReactiveController } from 'lit';
import { Deferred, SCRIPT_FAILED } from '../../src/async/deferred.js';
import type { LayoutElement } from '../shared/base/layout.js';
import { pick } from '../shared/base/picks.js';
import { themeClasses } from '../shared/base/settings.js';
import { showsConversations } from '../shared/conversation/shows-conversations.js';
import { basics, tokens } from '../shared/ui/frame-styles.js';
import { CHEVRON_LEFT, icon } from '../shared/ui/icons.js';
import { styleProps } from '../shared/ui/style-props.js';

const EXPLORER_CODE = new Deferred(() => import('../conversation-explorer/define.js'));
const LEAST_HEIGHT_PX = 480;
/** A frame that grows with its content can be far taller than the screen. */
const GREATEST_HEIGHT_PX = 1100;

const layout = css`
  .board {
    position: relative;
    isolation: isolate;
  }
  [inert] {
    opacity: 0.25;
    isolation: isolate;
  }
  .cover {
    position: absolute;
    inset: 0;
    color: var(--_text);
    font-size: var(--oap-font-size, 13px);
  }
  .sheet {
    position: absolute;
    inset: var(--_top) 0 auto;
    box-sizing: border-box;
    height: var(--_sheet-height);
    padding: 6px 8px 8px;
    border: 1px solid var(--_border);
    border-radius: var(--oap-radius, 6px);
    outline: none;
    background: var(--_surface);
    --oap-height: 100%;
  }
  [slot='back'] {
    gap: 2px;
    padding-inline-start: 3px;
  }
  [slot='back'] .icon:dir(rtl) {
    scale: -1 1;
  }
`;

export const sheetStyles = [tokens, basics, layout];

/**
 * Lays the picked conversation over the part of the dashboard that is in view. The page is never scrolled, and the
 * overview stays as it was beneath, so going back returns to the same row.
 */
export class ConversationSheet implements ReactiveController {
  readonly #host: LayoutElement;
  /** Undefined while it is closed. */
  #place?: { topPx: number; heightPx: number };
  /** Where the focus was. Undefined if the host opened the conversation, which must not move the focus. */
  #opener?: HTMLElement;
  #focusNext?: () => HTMLElement | null;

  constructor(host: LayoutElement) {
    this.#host = host;
    host.addController(this);
  }

  get isOpen(): boolean {
    return !!this.#place;
  }

  hostUpdate(): void {
    // Its place is measured on the overview, which the first update draws.
    const isWanted = this.#host.hasUpdated && this.#isWanted();
    if (isWanted && !this.isOpen) this.#open();
    else if (!isWanted && this.isOpen) this.#close();
  }

  hostUpdated(): void {
    this.#focusNext?.()?.focus({ preventScroll: true });
    this.#focusNext = undefined;
    if (!this.isOpen && this.#isWanted()) this.#host.requestUpdate();
  }

  render(): unknown {
    if (!this.#place) return nothing;
    const { locale } = this.#host.surroundings;
    const { topPx, heightPx } = this.#place;
    return html`<div class="cover frame ${themeClasses(this.#host)}" @click=${this.#onClick}>
      <div
        class="sheet"
        part="conversation"
        role="region"
        aria-label=${locale.msg('Conversation')}
        tabindex="-1"
        ${styleProps({ '--_top': `${topPx}px`, '--_sheet-height': `${heightPx}px` })}
        @keydown=${this.#onKeyDown}
      >
        <conversation-explorer .isAlone=${true}>
          <button slot="back" @click=${this.#goBack}>${icon(CHEVRON_LEFT)}${locale.msg('Dashboard')}</button>
          ${EXPLORER_CODE.hasFailed ? html`<p role="alert">${SCRIPT_FAILED(locale)}</p>` : nothing}
        </conversation-explorer>
      </div>
    </div>`;
  }

  /** A page with its own views of the conversation shows it there. */
  #isWanted(): boolean {
    const { inputs, conversation } = this.#host;
    if (!conversation) return false;
    const others = inputs
      .scope()!
      .subtree()
      .filter((node) => !node.chain().includes(inputs));
    return !others.some((node) => showsConversations(node) && node.conversationKey() === inputs.conversationKey());
  }

  #open(): void {
    const host = this.#host;
    const list = host.renderRoot.querySelector('conversation-list');
    this.#opener = (list?.shadowRoot?.activeElement ?? undefined) as HTMLElement | undefined;
    if (this.#opener) this.#focusNext = () => host.renderRoot.querySelector('.sheet');
    this.#place = this.#placeInView(list);
    void EXPLORER_CODE.tryLoad().then(() => host.requestUpdate());
  }

  #close(): void {
    const opener = this.#opener;
    if (opener && this.#host.matches(':focus-within')) this.#focusNext = () => opener;
    this.#place = this.#opener = undefined;
  }

  #placeInView(list: Element | null) {
    const host = this.#host;
    const box = host.getBoundingClientRect();
    const viewTopPx = Math.max(box.top, 0);
    const viewBottomPx = Math.min(box.bottom, host.ownerDocument.documentElement.clientHeight);
    const leastPx = Math.min(LEAST_HEIGHT_PX, box.height || LEAST_HEIGHT_PX);
    const heightPx = Math.max(leastPx, Math.min(viewBottomPx - viewTopPx, GREATEST_HEIGHT_PX));
    const bottomPx = Math.min(list?.getBoundingClientRect().bottom ?? -Infinity, viewBottomPx);
    const topPx = Math.min(Math.max(viewTopPx, bottomPx - heightPx), box.bottom - heightPx);
    return { topPx: Math.max(0, topPx - box.top) + host.scrollTop, heightPx };
  }

  readonly #goBack = () => pick(this.#host, { conversation: '' });

  readonly #onClick = ({ target, currentTarget }: Event) => {
    if (target === currentTarget) this.#goBack();
  };

  /** Inside the views, Escape has its own work, such as closing a menu or clearing a search. */
  readonly #onKeyDown = ({ key, target }: KeyboardEvent) => {
    if (key === 'Escape' && (target as Element).matches('.sheet, button')) this.#goBack();
  };
}
