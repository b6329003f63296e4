import { html, nothing, type TemplateResult } from 'lit';
import { str } from '../../../src/text/locale.js';
import { formatExact, formatMove, formatTotal, markAmount } from '../../../src/metrics/describe.js';
import type { Period, Total } from '../../../src/metrics/chart.js';
import { swatch } from '../plot/looks.js';
import type { ChartView, ShownSeries } from './chart-view.js';

export interface LegendActions {
  toggle(name: string, alone: boolean): void;
  highlight(name: string | undefined): void;
}

export function renderLegend(view: ChartView, series: ShownSeries[], actions: LegendActions): TemplateResult {
  const { locale, metric, loaded } = view;
  const { comparison } = loaded.chart;
  const totalIn = (period: Period, name: string): Total =>
    period.series.find((each) => each.name === name) ?? { total: null };
  const hint = locale.msg('Click to hide or show. Shift-click to show alone.');
  const rest = () => actions.highlight(undefined);
  const changeOf = (name: string) => {
    // With one series, the note below already gives its change.
    if (!comparison || series.length === 1) return undefined;
    const [current, previous] = [comparison.current, comparison.previous].map((period) => totalIn(period, name));
    return current.total === null && previous.total !== null
      ? locale.msg(str`was ${formatTotal(locale, previous, metric.unit)}`)
      : formatMove(locale, current, previous, metric.unit);
  };

  const entry = (shown: ShownSeries) => {
    const { name, label, look, total, isHidden } = shown;
    // A model's label may be a short form of its id.
    const fullName = metric.label === 'model' && !shown.joined ? name || label : label;
    const change = changeOf(name);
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
