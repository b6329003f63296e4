import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';

/**
 * New DOM for each key. Lit's `keyed` never disconnects the directives that it drops, so their downloads would go on,
 * and `repeat` does so only for those inside a template.
 */
export const freshFor = (key: unknown, content: unknown) =>
  repeat(
    [content],
    () => key,
    (item) => html`${item}`,
  );
