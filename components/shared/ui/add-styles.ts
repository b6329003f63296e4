import { adoptStyles, type CSSResult, type LitElement } from 'lit';

/** Adds styles that came with code loaded on demand. They go on the element's class too, so later instances start with them. */
export function addStyles(element: LitElement & { adoptedCallback(): void }, styles: readonly CSSResult[]): void {
  const { elementStyles } = element.constructor as typeof LitElement;
  elementStyles.push(...styles.filter((style) => !elementStyles.includes(style)));
  const root = element.shadowRoot!;
  if (root.adoptedStyleSheets.length >= elementStyles.length) return;
  if (element.ownerDocument === document) adoptStyles(root, elementStyles);
  // A style sheet belongs to one document. `adoptedCallback` makes copies for another, such as an iframe's.
  else element.adoptedCallback();
}
