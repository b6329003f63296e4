import { css, html } from 'lit';
import { InputsElement } from '../shared/inputs-element.js';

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
