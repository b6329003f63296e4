import { css, html, type ReactiveController, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import type { ConversationRow } from '../../src/oap/conversation-list.js';
import { splitAlikeNames } from '../../src/text/distinct-names.js';
import { formatInstant } from '../../src/text/format.js';
import { pick } from '../shared/base/picks.js';
import type { Widget } from '../shared/base/widget.js';
import type { RowListOptions } from '../shared/table/row-list.js';
import { addStyles } from '../shared/ui/add-styles.js';
import { renderName } from '../shared/ui/names.js';
import { styleProps } from '../shared/ui/style-props.js';

const ITEM_EM = 5;
/** Items are drawn in blocks: the one at the top of the box, the one before it, and two after it. */
const BLOCK_ITEMS = 16;

const styles = css`
  .items {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    border-top: 1px solid var(--_grid);
    outline: none;
    scrollbar-width: thin;
  }
  .items > div {
    position: relative;
  }
  .item {
    position: absolute;
    inset-inline: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    height: ${ITEM_EM}em;
    padding: 0 12px;
    border-bottom: 1px solid var(--_grid);
    line-height: 1.35;
    cursor: pointer;
  }
  .item:hover {
    background: var(--_tint);
  }
  .item[aria-selected='true'] {
    background: var(--_selected);
    box-shadow: inset 3px 0 var(--_accent);
  }
  .items:focus-visible .active {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .item > bdi {
    display: -webkit-box;
    overflow: hidden;
    font-weight: 500;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .item small {
    display: flex;
    white-space: pre;
    margin-top: 2px;
    font-size: 0.88em;
  }
  @media (forced-colors: active) {
    .item[aria-selected='true'] {
      border: 2px solid Highlight;
    }
  }
`;

/** The conversations as a list, for a column too narrow for the table. It is one Tab stop, and draws what is in view. */
export class ItemList<Row extends ConversationRow> implements ReactiveController {
  readonly #scroller = createRef<HTMLElement>();
  #rows: readonly Row[] = [];
  #runtimeSplits = splitAlikeNames([]);
  #block = 0;
  /** The key of the row that the keyboard is on. */
  #activeKey?: string;
  /** The selection that was last scrolled to, and the box in which it was. */
  #revealed?: { key: string; scroller: HTMLElement };

  constructor(
    readonly host: Widget,
    readonly options: Pick<RowListOptions<Row>, 'keyOf' | 'selection' | 'pickOf' | 'onPoint'>,
  ) {
    host.addController(this);
    addStyles(host, [styles]);
  }

  render(rows: readonly Row[]): TemplateResult {
    if (rows !== this.#rows) this.#runtimeSplits = splitAlikeNames(rows.map((row) => row.serviceInstanceName));
    this.#rows = rows;
    const active = this.#activeIndex;
    const first = Math.max(0, Math.min((this.#block - 1) * BLOCK_ITEMS, rows.length - 4 * BLOCK_ITEMS));
    const drawn = rows.slice(first, first + 4 * BLOCK_ITEMS).map((_, offset) => first + offset);
    // Screen readers need the keyboard's item in the DOM, wherever it is.
    if (!drawn.includes(active)) drawn.push(active);
    return html`<div
      class="items"
      role="listbox"
      tabindex="0"
      aria-label=${this.host.shownHeading}
      aria-activedescendant="item-${active}"
      @scroll=${this.#followScroll}
      @keydown=${this.#onKey}
      ${ref(this.#scroller)}
    >
      <div ${styleProps({ height: `${rows.length * ITEM_EM}em` })}>
        ${drawn.map((index) => this.#renderItem(index, index === active))}
      </div>
    </div>`;
  }

  hostUpdated(): void {
    const scroller = this.#scroller.value;
    if (!scroller?.isConnected) return;
    const index = this.#rows.findIndex(this.options.selection());
    const key = index < 0 ? '' : this.options.keyOf(this.#rows[index]);
    if (key === this.#revealed?.key && scroller === this.#revealed.scroller) return;
    if (scroller.clientHeight === 0) return;
    this.#revealed = { key, scroller };
    if (index >= 0) this.#moveTo(index);
    else this.#followScroll();
  }

  get #activeIndex(): number {
    return Math.max(
      0,
      this.#rows.findIndex((row) => this.options.keyOf(row) === this.#activeKey),
    );
  }

  get #itemPx(): number {
    return ITEM_EM * parseFloat(getComputedStyle(this.#scroller.value!).fontSize);
  }

  #renderItem(index: number, isActive: boolean): TemplateResult {
    const { locale, zone } = this.host;
    const row = this.#rows[index];
    const runtime = row.serviceInstanceName;
    return html`<div
      id="item-${index}"
      class="item ${isActive ? 'active' : ''}"
      role="option"
      title=${[row.title, row.conversation, row.serviceInstanceName].filter(Boolean).join('\n')}
      aria-selected=${this.options.selection()(row)}
      aria-posinset=${index + 1}
      aria-setsize=${this.#rows.length}
      @click=${() => this.#select(row)}
      @pointerenter=${() => this.options.onPoint?.(row)}
      @pointerleave=${() => this.options.onPoint?.(undefined)}
      ${styleProps({ top: `${index * ITEM_EM}em` })}
    >
      <bdi>${row.title || row.conversation}</bdi>
      <small class="muted"
        >${row.to ? `${formatInstant(locale, row.to, zone)} · ` : ''}${renderName(runtime, this.#runtimeSplits.get(runtime))}</small
      >
    </div>`;
  }

  #select(row: Row): void {
    this.#activeKey = this.options.keyOf(row);
    pick(this.host, this.options.pickOf(row));
  }

  /** Not `scrollIntoView`, which would scroll the host page too. */
  #moveTo(wanted: number): void {
    const scroller = this.#scroller.value!;
    const index = Math.max(0, Math.min(wanted, this.#rows.length - 1));
    const topPx = index * this.#itemPx;
    this.#activeKey = this.options.keyOf(this.#rows[index]);
    scroller.scrollTop = Math.min(topPx, Math.max(scroller.scrollTop, topPx + this.#itemPx - scroller.clientHeight));
    this.#followScroll();
    this.host.requestUpdate();
  }

  readonly #followScroll = () => {
    const before = this.#block;
    this.#block = Math.floor((this.#scroller.value?.scrollTop ?? 0) / this.#itemPx / BLOCK_ITEMS);
    if (this.#block !== before) this.host.requestUpdate();
  };

  readonly #onKey = (event: KeyboardEvent) => {
    if (event.altKey || event.metaKey || event.shiftKey) return;
    const page = Math.max(1, Math.floor(this.#scroller.value!.clientHeight / this.#itemPx));
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
    if (by) this.#moveTo(this.#activeIndex + by);
    else if (event.key === 'Enter' || event.key === ' ') this.#select(this.#rows[this.#activeIndex]);
    else return;
    event.preventDefault();
  };
}
