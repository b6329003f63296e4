import { html, nothing, type TemplateResult } from 'lit';
import { describeSeries, type ChartView, type ShownSeries } from '../../../src/metrics/chart-view.js';
import { swatch } from '../plot/swatch.js';
import { renderName } from '../ui/names.js';

export interface LegendOptions {
  bars?: boolean;
  toggle(name: string, alone: boolean): void;
  highlight(name: string | undefined): void;
}

export function renderLegend(view: ChartView, series: ShownSeries[], options: LegendOptions): TemplateResult {
  const { locale } = view;
  const hint = locale.msg('Click to hide or show. Shift-click to show alone.');
  const rest = () => options.highlight(undefined);
  const entry = (shown: ShownSeries) => {
    const { name, label, splitLabel, look, isHidden } = shown;
    const { total, change, detail } = describeSeries(view, shown);
    return html`<button
      aria-pressed=${!isHidden}
      title="${detail}${'\n'}${hint}"
      @click=${(event: MouseEvent) => options.toggle(name, event.shiftKey || event.ctrlKey || event.metaKey)}
      @pointerenter=${({ pointerType }: PointerEvent) => pointerType !== 'touch' && options.highlight(name)}
      @pointerleave=${rest}
      @focus=${({ target }: Event) => (target as Element).matches(':focus-visible') && options.highlight(name)}
      @blur=${rest}
    >
      ${swatch(look, options.bars)} ${renderName(label, splitLabel)}
      <b>${total}</b>
      ${change ? html`<span class="muted">${change}</span>` : nothing}
    </button>`;
  };
  return html`<div class="legend" part="legend" role="group" aria-label=${locale.msg('Series and their totals')}>
    ${series.map(entry)}
  </div>`;
}
