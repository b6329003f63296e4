// The words around a chart or a gauge: what its numbers cover, and what to know about them.
import { html, nothing } from 'lit';
import type { Unit } from '../../../src/metrics/catalog.js';
import { describeComparison, describeNoComparison } from '../../../src/metrics/describe-comparison.js';
import { describeAgent, describeRange, type Zones } from '../../../src/metrics/describe.js';
import type { LoadedChart } from '../../../src/metrics/load-chart.js';
import type { Widget } from '../base/widget.js';
import { renderOlderNote } from './freshness.js';

export function zonesOf(widget: Widget, { window }: Pick<LoadedChart, 'window'>): Zones {
  return { timeZone: widget.zone, offsetMinutes: window.offsetMinutes, nowMs: window.nowMs };
}

/** The subheading: whose numbers they are, and for which range. */
export function describeCoverage(widget: Widget, loaded: LoadedChart): string {
  const { locale } = widget;
  const { chart, entity, window } = loaded;
  return [
    // Under a scope, the page around already says which agent it is.
    widget.inputs.own.has('service') && describeAgent(locale, entity.serviceName),
    entity.endpointName ? locale.msg('all runtimes') : entity.serviceInstanceName,
    describeRange(locale, chart.range, zonesOf(widget, loaded)),
    window.bucket !== 'day' && widget.zone && widget.timeZone.trim(),
    window.coldStage && locale.msg('cold stage'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function renderComparison(widget: Widget, loaded: LoadedChart, unit: Unit): unknown {
  const { comparison, range } = loaded.chart;
  if (!comparison) return describeNoComparison(widget.locale, range, loaded.nowMs);
  const { change, sentence } = describeComparison(widget.locale, comparison, range, unit, zonesOf(widget, loaded));
  return html`${change ? [html`<strong>${change}</strong>`, ' · '] : nothing}${sentence}`;
}

/** The notes at the bottom: the comparison, a range cut short, any `remark`, and whether other widgets are newer. */
export function renderMetricNotes(widget: Widget, loaded: LoadedChart, unit: Unit, remark = ''): unknown {
  const { locale } = widget;
  const { window } = loaded;
  const isClipped = window.wanted.fromMs < window.retainedFromMs;
  const comparison = loaded.chart.comparison !== undefined ? renderComparison(widget, loaded, unit) : undefined;
  const text = `${isClipped ? locale.msg('Earlier data is past OAP’s retention.') : ''} ${remark}`.trim();
  return [
    comparison || text ? html`<p class="notes muted" part="notes">${comparison} ${text}</p>` : nothing,
    renderOlderNote(widget),
  ];
}
