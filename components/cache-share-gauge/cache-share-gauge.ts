import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { Deferred } from '../../src/async/deferred.js';
import { formatPercent } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { describeGauge, isGaugeEmpty } from '../../src/metrics/gauge.js';
import type { LoadedChart } from '../../src/metrics/load-chart.js';
import { CACHE_SHARE } from '../../src/metrics/metric.js';
import { renderFrame, renderNoData } from '../shared/base/frame.js';
import { Widget } from '../shared/base/widget.js';
import { metricLoader } from '../shared/chart/metric-loader.js';
import { describeCoverage, renderMetricNotes } from '../shared/chart/metric-notes.js';
import { metricStyles } from '../shared/chart/metric-styles.js';
import { renderShareTrend } from '../shared/chart/share-trend.js';
import { exportButton } from '../shared/export/button.js';
import { infoButton } from '../shared/ui/info-button.js';
import { renderArc } from './drawing.js';
import { gaugeStyles } from './styles.js';

const EXPORT_CODE = new Deferred(() => import('./export.js'));

export interface CacheShare {
  /** Percent of all tokens read in the range that came from cache. Null where none were read. */
  share: number | null;
  /** The mean of OAP's own share, in percent. */
  reportedShare: number | null;
}

/**
 * The share of what the model read that came from cache.
 * @tag cache-share-gauge
 * @csspart value - The share, in large type.
 * @csspart trend - The share of each bucket.
 * @csspart notes - The comparison and remarks at the bottom.
 * @cssprop --oap-gauge-color - The arc and the trend.
 */
export class CacheShareGauge extends Widget<CacheShare> {
  static override styles: CSSResultGroup = [Widget.styles, metricStyles, gaugeStyles];

  readonly #loader = metricLoader(this, {
    query: () => ({ metric: CACHE_SHARE, withReportedShare: true }),
    isEmpty: ({ chart }) => isGaugeEmpty(chart),
  });

  protected readData(): CacheShare | undefined {
    const loaded = this.#loader.result;
    return loaded && { share: loaded.chart.series.at(0)?.total ?? null, reportedShare: loaded.reportedShare };
  }

  protected defaultHeading(): string {
    return CACHE_SHARE.title(this.locale);
  }

  protected override render(): TemplateResult {
    const loaded = this.#loader.result;
    if (!loaded) return renderFrame(this);
    const notes = loaded.chart.series.length > 0 ? renderMetricNotes(this, loaded, 'percent') : nothing;
    return renderFrame(this, {
      subheading: describeCoverage(this, loaded),
      actions: this.#loader.isEmpty
        ? nothing
        : [infoButton(this.locale), exportButton(this, EXPORT_CODE, () => loaded)],
      content: [this.#loader.isEmpty ? renderNoData(this) : this.#renderGauge(loaded), notes],
    });
  }

  #renderGauge(loaded: LoadedChart): TemplateResult {
    const { msg } = this.locale;
    const [{ values, total }] = loaded.chart.series;
    const { figure, caption, trendCaption } = describeGauge(this.locale, loaded.chart);
    const reported = loaded.reportedShare !== null && formatPercent(this.locale, loaded.reportedShare);
    return html`<div class="gauge">
      <div class="dial">
        ${renderArc(total ?? 0)}
        <p><b part="value">${figure}</b> <span class="muted">${caption}</span></p>
      </div>
      <div class="trend" part="trend">
        ${renderShareTrend(values)}
        <p class="muted">${trendCaption}</p>
      </div>
      <p class="reported muted">
        ${msg('The share of all that the model read that came from cache.')}
        ${reported ? msg(str`OAP’s own average is ${reported}: it counts every batch of calls alike, while this counts every token.`) : nothing}
      </p>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'cache-share-gauge': CacheShareGauge;
  }
}
