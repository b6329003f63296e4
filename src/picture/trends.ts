// The small charts with no axes, each stretched over a box.
import type { Values } from '../metrics/series.js';
import { shareTrendPaths } from '../plot/share-trend.js';
import { sparklinePath } from '../plot/sparkline.js';
import { OPACITY } from './colors.js';
import { drawRule, type Sheet } from './frame.js';
import { element, placed, type Box } from './svg.js';

const drawBaseline = (sheet: Sheet, box: Box) => drawRule(sheet, { ...box, top: box.top + box.height }, OPACITY.border);

export function drawSparkline(sheet: Sheet, values: Values, box: Box, opacity?: number): string {
  const transform = placed(box.left, box.top, box.width / values.length, box.height / 100);
  const bars = { d: sparklinePath(values), transform, fill: sheet.colors.accent, opacity };
  return drawBaseline(sheet, box) + element('path', bars);
}

export function drawShareTrend(sheet: Sheet, values: Values, box: Box, color: string): string {
  const { line, area, dots } = shareTrendPaths(values, box.width, Math.round(box.height));
  const stroke = { fill: 'none', stroke: color };
  return (
    drawBaseline(sheet, box) +
    element(
      'g',
      { transform: placed(box.left, box.top), 'stroke-linecap': 'round', 'stroke-linejoin': 'round' },
      element('path', { d: area, fill: color, opacity: 0.12 }),
      element('path', { d: line, ...stroke, 'stroke-width': 1.5 }),
      dots && element('path', { d: dots, ...stroke, 'stroke-width': 4 }),
    )
  );
}
