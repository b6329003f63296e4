import { html, nothing, type TemplateResult } from 'lit';
import { formatExact, formatTotal, markAmount } from '../../../src/metrics/describe.js';
import { swatch } from '../plot/swatch.js';
import { describeSeriesChange, type ChartView, type ShownSeries } from '../../../src/metrics/chart-view.js';

export interface LegendActions {
  toggle(name: string, alone: boolean): void;
  highlight(name: string | undefined): void;
}

export function renderLegend(view: ChartView, series: ShownSeries[], actions: LegendActions): TemplateResult {
  const { locale, metric } = view;
  const hint = locale.msg('Click to hide or show. Shift-click to show alone.');
  const rest = () => actions.highlight(undefined);

  const entry = (shown: ShownSeries) => {
    const { name, label, look, total, isHidden } = shown;
    // A model's label may be a short form of its id.
    const fullName = metric.label === 'model' && !shown.joined ? name || label : label;
    const change = describeSeriesChange(view, name);
    return html`<button
      aria-pressed=${!isHidden}
      title="${fullName}: ${markAmount(locale, formatExact(locale, total, metric.unit), shown)}${'\n'}${hint}"
      @click=${(event: MouseEvent) => actions.toggle(name, event.shiftKey || event.ctrlKey || event.metaKey)}
      @pointerenter=${({ pointerType }: PointerEvent) => pointerType !== 'touch' && actions.highlight(name)}
      @pointerleave=${rest}
      @focus=${({ target }: Event) => (target as Element).matches(':focus-visible') && actions.highlight(name)}
      @blur=${rest}
    >
      ${swatch(look, metric.bars)}
      <bdi class="ellipsis">${label}</bdi>
      <b>${formatTotal(locale, shown, metric.unit)}</b>
      ${change ? html`<span class="muted">${change}</span>` : nothing}
    </button>`;
  };
  return html`<div class="legend" part="legend" role="group" aria-label=${locale.msg('Series and their totals')}>
    ${series.map(entry)}
  </div>`;
}
