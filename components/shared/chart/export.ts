import { chartRows } from '../../../src/metrics/chart-csv.js';
import type { TokenType } from '../../../src/metrics/metric.js';
import { drawChart, type ChartPicture } from '../../../src/picture/chart.js';
import type { Widget } from '../base/widget.js';
import { fileNameOf, openExportMenu } from '../export/menu.js';

export function open(widget: Widget, button: HTMLElement, shown: ChartPicture & { types?: TokenType[] }): void {
  const { metric, loaded } = shown.view;
  openExportMenu(widget, button, {
    name: fileNameOf(widget, loaded.entity),
    draw: (sheet) => drawChart(sheet, shown),
    csvRows: () => chartRows(loaded.chart, metric.unit, loaded.entity, shown.types),
  });
}
