// uPlot's own paths bridge a gap and then clip it away, which is most of their cost on sparse data, and they draw
// nothing for a lone value. These stop at each gap and mark what stands alone.
import type uPlot from 'uplot';
import { SHAPES } from '../../../src/plot/looks.js';
import { hasAreas, placeMarkers, traceBars, traceLine, type Scales } from '../../../src/plot/shapes.js';
import type { PlotData } from '../../../src/plot/spec.js';

export const scalesOf = (plot: uPlot, pixelRatio: number): Scales => ({
  x: (value) => plot.valToPos(value, 'x', true),
  y: (value) => plot.valToPos(value, 'y', true),
  width: plot.bbox.width,
  pixelRatio,
});

export function linePaths(spec: PlotData, seriesIndex: number, scales: Scales): uPlot.Series.Paths {
  const [stroke, fill] = [new Path2D(), hasAreas(spec) ? new Path2D() : null];
  traceLine(spec, seriesIndex, scales, stroke, fill);
  return { stroke, fill };
}

export function markerPaths(spec: PlotData, seriesIndex: number, scales: Scales): uPlot.Series.Points.Paths {
  const shape = new Path2D(SHAPES[spec.series[seriesIndex].look.variant % SHAPES.length]);
  const fill = new Path2D();
  for (const { x, y, size } of placeMarkers(spec, seriesIndex, scales))
    fill.addPath(shape, { a: size, d: size, e: x, f: y });
  return { fill };
}

export function barPaths(spec: PlotData, seriesIndex: number, scales: Scales): uPlot.Series.Paths {
  const path = new Path2D();
  traceBars(spec, seriesIndex, scales, path);
  return { stroke: path, fill: path };
}
