import { css, html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import type { InputName } from '../../../src/inputs/names.js';
import { parseSwitch } from '../../../src/inputs/parse.js';
import type { Unit } from '../../../src/metrics/catalog.js';
import { describeRange, type Zones } from '../../../src/metrics/describe.js';
import { loadChart, type ChartQuery, type LoadedChart } from '../../../src/metrics/load-chart.js';
import { subjectOf } from '../../../src/metrics/metric.js';
import { checkName } from '../../../src/oap/known-names.js';
import { frameStyles } from '../ui/frame-styles.js';
import { PickingWidget as Widget } from '../base/picking-widget.js';
import type { Run } from '../base/load-controller.js';
import { renderComparison } from './comparison.js';
import { renderOlderNote, trackFreshness } from './freshness.js';

const metricStyles = css`
  .subheading,
  .notes {
    font-size: 0.92em;
  }
  .notes {
    flex: none;
    margin: 0;
    padding: 0 12px 8px;
  }
  /* Dates wrap, since one cut short reads as another. */
  .titles .subheading {
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .older button {
    margin-inline-start: 6px;
  }
  /* The range matters, so on a narrow widget it gets a row of its own. */
  @container widget (max-width: 520px) {
    .header {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: center;
      row-gap: 0;
    }
    .titles {
      display: contents;
    }
    .subheading {
      grid-area: 2 / 1 / auto / -1;
    }
    .titles .heading {
      display: -webkit-box;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
      overflow-wrap: anywhere;
      white-space: normal;
    }
  }
`;

/** What the charts and the gauge share: one metric over a range, and the words that say what it covers. */
export abstract class MetricWidget<Data> extends Widget<LoadedChart, Data> {
  static override styles: CSSResultGroup = [frameStyles, metricStyles];

  /** Also shows how the totals moved against the previous period. */
  @property({ converter: parseSwitch }) compare = false;

  protected readonly reads: InputName[] = ['service', 'instance', 'from', 'to', 'timeZone', 'coldStage'];

  get #compares(): boolean {
    return parseSwitch(String(this.compare ?? false));
  }

  protected override ownInputs(): unknown[] {
    return [this.#compares];
  }

  protected async loadMetric(query: ChartQuery, run: Run<LoadedChart>): Promise<LoadedChart> {
    const { service, instance, tool, from, to, zone: timeZone, coldStage } = this;
    const inputs = { service, instance, tool, from, to, timeZone, coldStage, compare: this.#compares };
    const { client } = this;
    const source = { endpoint: client.endpoint, subject: subjectOf(query.metric) };
    const loaded = await trackFreshness(this, source, run, () => loadChart(client, { ...inputs, ...query }, run));
    await checkName(client, loaded.entity, { isEmpty: loaded.chart.series.length === 0, coldStage }, run);
    return loaded;
  }

  protected override isEmpty({ chart }: LoadedChart): boolean {
    return chart.series.length === 0;
  }

  protected zones({ window }: LoadedChart): Zones {
    return { timeZone: this.zone, offsetMinutes: window.offsetMinutes, nowMs: window.nowMs };
  }

  protected override renderSubheading(loaded: LoadedChart): string {
    const { locale } = this;
    const { chart, entity, window } = loaded;
    return [
      // Under a scope, the page around already says which agent it is.
      this.inputs.own.has('service') && entity.serviceName,
      entity.endpointName ? locale.msg('all runtimes') : entity.serviceInstanceName,
      describeRange(locale, chart.range, this.zones(loaded)),
      window.bucket !== 'day' && this.zone && this.timeZone.trim(),
      window.coldStage && locale.msg('cold stage'),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  /** The comparison, a range cut short, any `remark`, and whether other widgets are newer. */
  protected renderNotes(loaded: LoadedChart, unit: Unit, remark = ''): unknown {
    const { window } = loaded;
    const isClipped = window.wanted.fromMs < window.retainedFromMs;
    const comparison =
      loaded.chart.comparison === undefined
        ? undefined
        : renderComparison(this.locale, loaded, unit, this.zones(loaded));
    const text = `${isClipped ? this.locale.msg('Earlier data is past OAP’s retention.') : ''} ${remark}`.trim();
    return [
      comparison || text ? html`<p class="notes muted" part="notes">${comparison} ${text}</p>` : nothing,
      renderOlderNote(this, this.locale, this.zone),
    ];
  }
}
