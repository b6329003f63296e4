import { html } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';

class LazyBlock extends AsyncDirective {
  #isNear = false;
  #plainText = '';
  #draw?: () => unknown;

  readonly #onStateChange = (event: Event) => {
    if (event.target !== event.currentTarget || !this.#draw) return;
    this.#isNear = !(event as ContentVisibilityAutoStateChangeEvent).skipped;
    if (this.isConnected) this.setValue(this.render(this.#plainText, this.#draw));
  };

  render(plainText: string, draw?: () => unknown) {
    this.#plainText = plainText;
    this.#draw = draw;
    const content = draw && this.#isNear ? draw() : plainText;
    return html`<div class="lazy-block" @contentvisibilityautostatechange=${this.#onStateChange}>${content}</div>`;
  }
}

/**
 * A block of a long text that the browser lays out only near the screen. Elsewhere it is one text node, which keeps
 * the DOM small and lets the browser's own find reach it.
 */
export const lazyBlock = directive(LazyBlock);
