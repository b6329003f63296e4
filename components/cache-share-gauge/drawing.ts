import { html, type TemplateResult } from 'lit';
import { ARC } from '../../src/metrics/gauge.js';

export function renderArc(percent: number): TemplateResult {
  return html`<svg viewBox="0 0 100 76" aria-hidden="true">
    <path class="track" d=${ARC} />
    <path d=${ARC} pathLength="100" stroke-dasharray="${percent} 200" />
  </svg>`;
}
