import { html, nothing, type TemplateResult } from 'lit';
import { str, type Locale } from '../../../src/text/locale.js';
import { renderName } from '../ui/names.js';
import { swatch } from './swatch.js';
import type { PlotSpec } from '../../../src/plot/spec.js';

const ROW_PX = 18;
const TITLE_AND_PADDING_PX = 30;
const MAX_ROWS = 8;

/** The series that have a value at a point. Where not all fit, the greatest. */
function rowsAt(spec: PlotSpec, index: number, maxRows: number) {
  const all = spec.series.flatMap(({ label, splitLabel, look, values }) => {
    const value = values[index];
    return value === null ? [] : [{ label, splitLabel, look, value }];
  });
  const rows = all.length > maxRows ? all.sort((a, b) => b.value - a.value).slice(0, maxRows - 1) : all;
  const sum = all.reduce((sum, { value }) => sum + value, 0);
  return { rows, more: all.length - rows.length, total: all.length > 1 ? spec.formatSum?.(sum, index) : undefined };
}

function footnotes(locale: Locale, rows: number, more: number, note = ''): string[] {
  const { msg } = locale;
  return [rows === 0 ? msg('No data') : more > 0 ? msg(str`and ${locale.number(more)} more`) : '', note].filter(
    Boolean,
  );
}

export function tooltipContent(locale: Locale, spec: PlotSpec, index: number, heightPx: number): TemplateResult {
  const { title, note } = spec.describe(index);
  const { rows, more, total } = rowsAt(
    spec,
    index,
    Math.min(MAX_ROWS, Math.max(4, Math.floor((heightPx - TITLE_AND_PADDING_PX) / ROW_PX) - (spec.formatSum ? 1 : 0))),
  );
  return html`<b>${title}</b> ${rows.map(
      ({ label, splitLabel, look, value }) =>
        html`${swatch(look, spec.bars)}${renderName(label, splitLabel)}<data>${spec.formatValue(value)}</data>`,
    )}
    ${total ? html`<span class="plot-total">${locale.msg('Total')}<data>${total}</data></span>` : nothing}
    ${footnotes(locale, rows.length, more, note).map((text) => html`<small>${text}</small>`)}`;
}

/** The tooltip, for a screen reader. */
export function spokenText(locale: Locale, spec: PlotSpec, index: number): string {
  const { title, note } = spec.describe(index);
  const { rows, more, total } = rowsAt(spec, index, MAX_ROWS);
  const values = rows.map(({ label, value }) => `${label}: ${spec.formatValue(value)}`);
  if (total) values.push(`${locale.msg('Total')}: ${total}`);
  return [title, ...values, ...footnotes(locale, rows.length, more, note)].join('; ');
}
