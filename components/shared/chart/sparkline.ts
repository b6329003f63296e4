import { css, html, type TemplateResult } from 'lit';
import type { Values } from '../../../src/metrics/series.js';

const HEIGHT = 100;
/** So that a quiet bucket beside a busy one still differs from an empty one. */
const MIN_BAR_HEIGHT = 6;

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

/** A bar for each bucket with data, on a scale of its own. */
export function renderSparkline(values: Values, label: string): TemplateResult {
  const peak = Math.max(...values.map((value) => value ?? 0));
  const width = values.length > 60 ? 1 : 0.8;
  const bars = values.map((value, index) =>
    value
      ? `M${index} ${HEIGHT}h${width}v-${Math.max(MIN_BAR_HEIGHT, Math.round((HEIGHT * value) / peak))}h-${width}z`
      : '',
  );
  return html`<svg
    class="sparkline"
    viewBox="0 0 ${values.length} ${HEIGHT}"
    preserveAspectRatio="none"
    role="img"
    aria-label=${label}
  >
    <path d=${bars.join('')} />
  </svg>`;
}
