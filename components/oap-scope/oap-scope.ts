import { css, html } from 'lit';
import { InputsElement } from '../shared/base/inputs-element.js';

/**
 * Shows nothing: gives its descendants inputs, and holds their selection.
 * @tag oap-scope
 */
export class OapScope extends InputsElement {
  protected static override readonly inputRole = 'scope';
  static override styles = css`
    :host {
      display: contents;
    }
    :host([hidden]) {
      display: none;
    }
    /* A widget that is alone in a scope fills the box around the scope only if the scope is alone there too. */
    :host(:not(:where(:nth-child(1 of :not(script, style, link)):nth-last-child(1 of :not(script, style, link)))))
      ::slotted(:not([height])) {
      height: auto;
    }
  `;

  protected override render() {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'oap-scope': OapScope;
  }
}
