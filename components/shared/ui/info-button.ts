import { html, type TemplateResult } from 'lit';
import type { Locale } from '../../../src/text/locale.js';
import { icon, INFO } from './icon.js';

function toggle({ currentTarget }: Event): void {
  const button = currentTarget as HTMLElement;
  button.ariaExpanded = String(button.ariaExpanded !== 'true');
}

/** Shows a detail on request. The style sheet says which, by this button's `aria-expanded`. */
export function infoButton({ msg }: Locale, hint = msg('Details')): TemplateResult {
  return html`<button class="info" aria-label=${msg('Details')} title=${hint} aria-expanded="false" @click=${toggle}>
    ${icon(INFO)}
  </button>`;
}
