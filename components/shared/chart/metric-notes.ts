import { html, nothing } from 'lit';
import type { Unit } from '../../../src/metrics/catalog.js';
import type { LoadedChart } from '../../../src/metrics/load-chart.js';
import { describeNotes, describeScope } from '../../../src/metrics/notes.js';
import type { Widget } from '../base/widget.js';
import { renderOlderNote } from './freshness.js';

/** The subheading. Under a scope, the page around already says which agent it is. */
export function describeCoverage(widget: Widget, loaded: LoadedChart): string {
  return describeScope(widget, loaded, widget.inputs.own.has('service'));
}

/** The notes at the bottom, and whether other widgets are newer. */
export function renderMetricNotes(widget: Widget, loaded: LoadedChart, unit: Unit, remark?: string): unknown {
  const { change, text } = describeNotes(widget, loaded, unit, remark);
  const lead = change ? [html`<strong>${change}</strong>`, ' · '] : nothing;
  return [text ? html`<p class="notes muted" part="notes">${lead}${text}</p>` : nothing, renderOlderNote(widget)];
}
