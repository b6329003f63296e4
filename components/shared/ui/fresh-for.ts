import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';

/**
 * Renders `content` into new DOM whenever `key` changes. Lit's `keyed` does not disconnect the directives that it drops,
 * so their downloads would go on. `repeat` does, provided that they are inside a template.
 */
export const freshFor = (key: unknown, content: unknown) =>
  repeat(
    [content],
    () => key,
    (item) => html`${item}`,
  );
