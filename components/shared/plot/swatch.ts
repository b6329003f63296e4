import { html, type TemplateResult } from 'lit';
import { swatchShape, type SeriesLook } from '../../../src/plot/looks.js';

export function swatch(look: SeriesLook, isBar = false): TemplateResult {
  const { path, opacity } = swatchShape(look, isBar);
  return html`<svg class="swatch series-${look.color}" viewBox="-8 -6 16 12" aria-hidden="true">
    <path d=${path} stroke=${isBar ? 'currentColor' : 'none'} fill-opacity=${opacity}></path>
  </svg>`;
}
