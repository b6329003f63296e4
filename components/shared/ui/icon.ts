import { html, type TemplateResult } from 'lit';

/** A decorative line icon from a path on a 16 by 16 grid. Its button carries the name. */
export function icon(path: string): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>`;
}

// Every widget's frame has these two.
export const ALERT = 'M8 2.2 1.6 13.4h12.8zM8 6.6v3M8 11.4v.1';
export const INFO = 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 7.4v3.6M8 5v.1';
