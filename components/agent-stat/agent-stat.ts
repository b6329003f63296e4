import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import type { LoadedChart } from '../../src/metrics/load-chart.js';
import { zonesOf } from '../../src/metrics/notes.js';
import { describeStat, isStatEmpty, statMetric, toStat, type Stat } from '../../src/metrics/stat.js';
import { renderFrame, renderNoData } from '../shared/base/frame.js';
import { unlessInvalid } from '../shared/base/settings.js';
import { Widget } from '../shared/base/widget.js';
import { renderOlderNote } from '../shared/chart/freshness.js';
import { metricLoader } from '../shared/chart/metric-loader.js';
import { describeCoverage } from '../shared/chart/metric-notes.js';
import { metricStyles } from '../shared/chart/metric-styles.js';
import { renderShareTrend } from '../shared/chart/share-trend.js';
import { renderSparkline, sparklineStyles } from '../shared/chart/sparkline.js';
import { exportButton } from '../shared/export/button.js';
import { statStyles } from './styles.js';

const EXPORT_CODE = new Deferred(() => import('./export.js'));

/**
 * One figure for the range, with a sparkline and, with `compare`, its change.
 * @tag agent-stat
 * @csspart value - The figure, in large type.
 * @csspart change - How it moved.
 * @csspart trend - The sparkline.
 * @csspart notes - The remarks at the bottom.
 */
export class AgentStat extends Widget<Stat> {
  static override styles: CSSResultGroup = [Widget.styles, metricStyles, sparklineStyles, statStyles];

  /**
   * `tokens` (default), `cache-share`, `cost`, `active-time`, `sessions`, `lines-of-code`, `commits`, `pull-requests` or
   * `edit-decisions`.
   */
  @property() metric?: string | null;

  readonly #loader = metricLoader(this, {
    ownInputs: () => [this.metric, this.prices],
    checkInputs: () => statMetric(this.metric),
    query: () => ({ metric: statMetric(this.metric) }),
    isEmpty: ({ chart }) => isStatEmpty(chart),
  });

  protected readData(): Stat | undefined {
    const loaded = this.#loader.result;
    return loaded && toStat(loaded.chart);
  }

  protected defaultHeading(): string {
    return unlessInvalid(() => statMetric(this.metric).title(this.locale)) ?? this.locale.msg('Total');
  }

  protected override render(): TemplateResult {
    const loaded = this.#loader.result;
    if (!loaded) return renderFrame(this);
    const hasNothing = this.#loader.isEmpty && toStat(loaded.chart).previous === null;
    return renderFrame(this, {
      subheading: describeCoverage(this, loaded),
      actions: hasNothing
        ? nothing
        : exportButton(this, EXPORT_CODE, () => ({ metric: statMetric(this.metric), loaded })),
      content: hasNothing ? renderNoData(this) : this.#renderStat(loaded),
    });
  }

  #renderStat(loaded: LoadedChart): TemplateResult {
    const metric = statMetric(this.metric);
    const view = describeStat(this.locale, metric, loaded, zonesOf(this, loaded));
    const renderTrend = metric.unit === 'percent' ? renderShareTrend : renderSparkline;
    return html`<div class="stat">
        <p class="figures">
          <b part="value" title=${`${view.exact}\n${view.fullNote}`.trim()}>${view.figure}</b>
          ${
            view.against
              ? html`<span part="change" title=${view.comparison ?? nothing}>
                  <strong>${view.change}</strong> <span class="muted">${view.against}</span>
                </span>`
              : nothing
          }
        </p>
        <div class="trend" part="trend">${view.trendLabel ? renderTrend(view.trend, view.trendLabel) : nothing}</div>
      </div>
      ${view.note ? html`<p class="notes remark muted" part="notes" title=${view.fullNote}>${view.note}</p>` : nothing}
      ${renderOlderNote(this)}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-stat': AgentStat;
  }
}
