import { html, type TemplateResult } from 'lit';
import type { Values } from '../../../src/metrics/series.js';
import { shareTrendPaths } from '../../../src/plot/share-trend.js';

export function renderShareTrend(values: Values): TemplateResult {
  const { line, area, dots } = shareTrendPaths(values);
  return html`<svg viewBox="0 0 ${values.length} 100" preserveAspectRatio="none" aria-hidden="true">
    <path class="area" d=${area} />
    <path d=${line} />
    <path class="dots" d=${dots} />
  </svg>`;
}
