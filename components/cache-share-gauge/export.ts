import type { LoadedChart } from '../../src/metrics/load-chart.js';
import { drawGauge } from '../../src/picture/gauge.js';
import type { Widget } from '../shared/base/widget.js';
import { fileNameOf, openExportMenu } from '../shared/export/menu.js';

export function open(widget: Widget, button: HTMLElement, loaded: LoadedChart): void {
  openExportMenu(widget, button, {
    name: fileNameOf(widget, loaded.entity),
    draw: (sheet) => drawGauge(sheet, loaded),
  });
}
