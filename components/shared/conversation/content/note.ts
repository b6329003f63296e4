import { html, nothing } from 'lit';
import { ALERT, icon, INFO } from '../../ui/icons.js';

/** A remark about the content beside it, with any buttons that act on it. */
export function note(text: string, actions: unknown = nothing) {
  return html`<div class="note">${icon(INFO)}<span>${text}</span>${actions}</div>`;
}

/** Why content cannot be shown. */
export function problem(text: string, actions: unknown = nothing) {
  return html`<div class="note problem">${icon(ALERT)}<span role="alert">${text}</span>${actions}</div>`;
}
