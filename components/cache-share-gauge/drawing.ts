import { html, type TemplateResult } from 'lit';

const ARC = 'M11.9 72A44 44 0 1 1 88.1 72';

export function renderArc(percent: number): TemplateResult {
  return html`<svg viewBox="0 0 100 76" aria-hidden="true">
    <path class="track" d=${ARC} />
    <path d=${ARC} pathLength="100" stroke-dasharray="${percent} 200" />
  </svg>`;
}
