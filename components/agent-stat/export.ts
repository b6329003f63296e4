import type { LoadedChart } from '../../src/metrics/load-chart.js';
import type { Metric } from '../../src/metrics/metric.js';
import { drawStat } from '../../src/picture/stat.js';
import type { Widget } from '../shared/base/widget.js';
import { fileNameOf, openExportMenu } from '../shared/export/menu.js';

export function open(
  widget: Widget,
  button: HTMLElement,
  { metric, loaded }: { metric: Metric; loaded: LoadedChart },
): void {
  openExportMenu(widget, button, {
    name: fileNameOf(widget, loaded.entity),
    draw: (sheet) => drawStat(sheet, metric, loaded),
  });
}
