import { html, type TemplateResult } from 'lit';

/** A decorative line icon from a path on a 16 by 16 grid. Its button carries the name. */
export function icon(path: string): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>`;
}

export const ALERT = 'M8 2.2 1.6 13.4h12.8zM8 6.6v3M8 11.4v.1';
