import { css, html, type TemplateResult } from 'lit';
import type { Values } from '../../../src/metrics/series.js';
import { sparklinePath } from '../../../src/plot/sparkline.js';

export const sparklineStyles = css`
  .sparkline {
    width: 100%;
    height: 1.4em;
    border-bottom: 1px solid var(--_border);
    fill: var(--_accent);
    vertical-align: middle;
  }
  @media (forced-colors: active) {
    .sparkline {
      fill: CanvasText;
    }
  }
`;

export function renderSparkline(values: Values, label: string): TemplateResult {
  return html`<svg
    class="sparkline"
    viewBox="0 0 ${values.length} 100"
    preserveAspectRatio="none"
    role="img"
    aria-label=${label}
  >
    <path d=${sparklinePath(values)} />
  </svg>`;
}
