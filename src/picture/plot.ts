// A plot as SVG, from the same axes and shapes as on a widget's canvas.
import { LABEL_GAP_PX, layOutAxes, type Axes } from '../plot/layout.js';
import { BAR_OPACITIES, SHAPES } from '../plot/looks.js';
import {
  AREA_OPACITY,
  hasAreas,
  lineWidthPx,
  placeMarkers,
  traceBars,
  traceLine,
  type Scales,
} from '../plot/shapes.js';
import type { PlotSpec } from '../plot/spec.js';
import { OPACITY } from './colors.js';
import { drawRule, type Sheet } from './frame.js';
import { element, PathPen, placed, rectangle, type Box } from './svg.js';
import { drawText } from './text.js';

const AXIS_FONT_PX = 11;
/** Lower than this, the axes leave nothing to draw on. */
export const MIN_PLOT_HEIGHT_PX = 52;

function scalesOf({ xRange: [min, max] }: PlotSpec, { area, y }: Axes): Scales {
  const { linearBelow } = y;
  const stretch = (value: number) => (linearBelow ? Math.asinh(value / linearBelow) : value);
  return {
    x: (value) => area.left + ((value - min) / (max - min)) * area.width,
    y: (value) => area.top + (1 - stretch(value) / stretch(y.max)) * area.height,
    width: area.width,
    pixelRatio: 1,
  };
}

function drawAxes(sheet: Sheet, { area, y, yLabels, xTicks, xLabels }: Axes, scales: Scales): string[] {
  const style = { sizePx: AXIS_FONT_PX, color: sheet.colors.muted };
  const grid = { fill: sheet.colors.text, opacity: OPACITY.grid };
  const below = area.top + area.height + LABEL_GAP_PX + AXIS_FONT_PX / 2;
  return [
    ...xTicks.map(({ at }, index) => {
      const left = Math.round(scales.x(at));
      return (
        rectangle({ ...area, left, width: 1 }, grid) + drawText(xLabels[index] ?? '', left, below, style, 'middle')
      );
    }),
    ...y.ticks.map((value, index) => {
      const top = scales.y(value);
      return drawRule(sheet, { ...area, top }) + drawText(yLabels[index], area.left - LABEL_GAP_PX, top, style, 'end');
    }),
  ];
}

function drawSeries({ colors }: Sheet, spec: PlotSpec, index: number, scales: Scales): string {
  const { look } = spec.series[index];
  const color = colors.series[look.color];
  const [stroke, fill] = [new PathPen(), new PathPen()];
  if (spec.bars) {
    traceBars(spec, index, scales, stroke);
    const opacity = BAR_OPACITIES[look.variant % BAR_OPACITIES.length];
    return element('path', { d: stroke.path, stroke: color, fill: color, 'fill-opacity': opacity });
  }
  traceLine(spec, index, scales, stroke, hasAreas(spec) ? fill : null);
  const shape = SHAPES[look.variant % SHAPES.length];
  return element(
    'g',
    { fill: color },
    fill.path && element('path', { d: fill.path, opacity: AREA_OPACITY }),
    element('path', { d: stroke.path, fill: 'none', stroke: color, 'stroke-width': lineWidthPx(look) }),
    placeMarkers(spec, index, scales).map(({ x, y, size }) =>
      element('path', { d: shape, transform: placed(x, y, size) }),
    ),
  );
}

export function drawPlot(sheet: Sheet, spec: PlotSpec, { left, top, width, height }: Box): string {
  if (height < MIN_PLOT_HEIGHT_PX) return '';
  const axes = layOutAxes(spec, { widthPx: width, heightPx: height, fontPx: AXIS_FONT_PX });
  const scales = scalesOf(spec, axes);
  // Reversed, so that the first series is drawn last, on top. Half a pixel puts thin lines on whole pixels.
  const series = spec.series.map((_, index) => drawSeries(sheet, spec, index, scales)).reverse();
  return element(
    'g',
    { class: 'plot', transform: placed(left, top) },
    drawAxes(sheet, axes, scales),
    element('g', { transform: placed(0.5, 0.5), 'stroke-linejoin': 'round' }, series),
  );
}
