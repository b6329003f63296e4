// uPlot's own paths bridge a gap and then clip it away, which is most of their cost on sparse data, and they draw
// nothing for a lone value. These stop at each gap and mark what stands alone.
import type uPlot from 'uplot';
import { SHAPES } from './looks.js';
import type { PlotData } from './spec.js';

/** Closer than this, a marker on every point would hide the line. */
const MARKER_GAP_PX = 12;
const MAX_BAR_PX = 48;

const positions = (plot: uPlot) => ({
  x: (value: number) => plot.valToPos(value, 'x', true),
  y: (value: number) => plot.valToPos(value, 'y', true),
});

export function linePaths(plot: uPlot, spec: PlotData, seriesIndex: number, hasArea: boolean): uPlot.Series.Paths {
  const { x, y } = positions(plot);
  const stroke = new Path2D();
  const fill = hasArea ? new Path2D() : null;
  let lastX: number | undefined;
  const endRun = () => {
    if (lastX !== undefined) fill?.lineTo(lastX, y(0));
    lastX = undefined;
  };
  spec.series[seriesIndex].values.forEach((value, index, values) => {
    if (value === null) return spec.joinsGaps || endRun();
    const [atX, atY] = [x(spec.xs[index]), y(value)];
    // Skips a point less than a pixel from the last, unless the line turns there. A long conversation has dozens of
    // points per pixel.
    const keepsDirection = (value - (values[index - 1] ?? value)) * ((values[index + 1] ?? value) - value) > 0;
    if (keepsDirection && atX - lastX! < 1) return;
    if (lastX === undefined) {
      stroke.moveTo(atX, atY);
      fill?.moveTo(atX, y(0));
    } else stroke.lineTo(atX, atY);
    fill?.lineTo(atX, atY);
    lastX = atX;
  });
  endRun();
  return { stroke, fill };
}

/**
 * Marks every point if there is room. Otherwise it marks lone points, which no line shows, and the peak, so that each
 * line still shows its marker.
 */
export function markerPaths(
  plot: uPlot,
  spec: PlotData,
  seriesIndex: number,
  pixelRatio: number,
): uPlot.Series.Points.Paths {
  const { x, y } = positions(plot);
  const { values, look } = spec.series[seriesIndex];
  const shape = new Path2D(SHAPES[look.variant % SHAPES.length]);
  const hasRoom = look.color > 0 && plot.bbox.width / pixelRatio / values.length >= MARKER_GAP_PX;
  const peak = values.reduce<number>((best, value, index) => ((value ?? -1) > (values[best] ?? -1) ? index : best), 0);
  const fill = new Path2D();
  values.forEach((value, index) => {
    if (value === null) return;
    const isPeak = index === peak && (look.color > 0 || spec.joinsGaps);
    const isLone = !spec.joinsGaps && values[index - 1] == null && values[index + 1] == null;
    if (!hasRoom && !isPeak && !isLone) return;
    const size = pixelRatio * (hasRoom ? 0.8 : isPeak ? 0.9 : look.color ? 0.6 : 0.4);
    fill.addPath(shape, { a: size, d: size, e: x(spec.xs[index]), f: y(value) });
  });
  return { fill };
}

/** Each series stands on those before it. A reported zero is a line on the baseline, unlike a gap. */
export function barPaths(plot: uPlot, spec: PlotData, seriesIndex: number, pixelRatio: number): uPlot.Series.Paths {
  const { x, y } = positions(plot);
  const slotWidth = plot.bbox.width / spec.xs.length;
  const width = Math.max(1, Math.round(Math.min(slotWidth * 0.7, MAX_BAR_PX * pixelRatio) - pixelRatio));
  const below = spec.series.slice(0, seriesIndex);
  const path = new Path2D();
  spec.series[seriesIndex].values.forEach((value, index) => {
    const base = below.reduce((height, { values }) => height + (values[index] ?? 0), 0);
    if (value === null || (value === 0 && base > 0)) return;
    const top = Math.round(y(base + value));
    path.rect(Math.round(x(spec.xs[index]) - width / 2), top, width, Math.round(y(base)) - top);
  });
  return { stroke: path, fill: path };
}
