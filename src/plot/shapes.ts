// Where a series' lines, markers and bars go, on a canvas and in a picture alike.
import type { SeriesLook } from './looks.js';
import type { PlotData } from './spec.js';

/** Closer than this, a marker on every point would hide the line. */
const MARKER_GAP_PX = 12;
const MAX_BAR_PX = 48;
/** With more series than this, the areas under the lines are not filled. */
const MAX_AREAS = 4;
export const AREA_OPACITY = 0.1;

/** Turns values into device pixels. */
export interface Scales {
  x(this: void, value: number): number;
  y(this: void, value: number): number;
  /** Between the axes. */
  width: number;
  pixelRatio: number;
}

/** The part of `Path2D` that is used here. */
export interface Pen {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, width: number, height: number): void;
}

/** A filled area suggests an amount, which would mislead on a log axis. */
export const hasAreas = ({ isLog, series }: PlotData) => !isLog && series.length <= MAX_AREAS;

export const lineWidthPx = ({ color }: SeriesLook) => (color ? 1.5 : 1);

/** Draws a line that stops at each gap with `stroke`, and the area under it with `fill`. */
export function traceLine(spec: PlotData, seriesIndex: number, { x, y }: Scales, stroke: Pen, fill: Pen | null): void {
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
}

/**
 * Marks every point if there is room. Otherwise it marks lone points, which no line shows, and the peak, so that each
 * line still shows its marker.
 */
export function placeMarkers(
  spec: PlotData,
  seriesIndex: number,
  { x, y, width, pixelRatio }: Scales,
): Record<'x' | 'y' | 'size', number>[] {
  const { values, look } = spec.series[seriesIndex];
  const hasRoom = look.color > 0 && width / pixelRatio / values.length >= MARKER_GAP_PX;
  const peak = values.reduce<number>((best, value, index) => ((value ?? -1) > (values[best] ?? -1) ? index : best), 0);
  return values.flatMap((value, index) => {
    if (value === null) return [];
    const isPeak = index === peak && (look.color > 0 || spec.joinsGaps);
    const isLone = !spec.joinsGaps && values[index - 1] == null && values[index + 1] == null;
    if (!hasRoom && !isPeak && !isLone) return [];
    const size = pixelRatio * (hasRoom ? 0.8 : isPeak ? 0.9 : look.color ? 0.6 : 0.4);
    return { x: x(spec.xs[index]), y: y(value), size };
  });
}

/** Each series stands on those before it. A reported zero is a line on the baseline, unlike a gap. */
export function traceBars(spec: PlotData, seriesIndex: number, scales: Scales, path: Pen): void {
  const { x, y, pixelRatio } = scales;
  const { xEdges } = spec;
  const below = spec.series.slice(0, seriesIndex);
  spec.series[seriesIndex].values.forEach((value, index) => {
    const base = below.reduce((height, { values }) => height + (values[index] ?? 0), 0);
    if (value === null || (value === 0 && base > 0)) return;
    const slotWidth = xEdges ? x(xEdges[index + 1]) - x(xEdges[index]) : scales.width / spec.xs.length;
    const width = Math.max(1, Math.round(Math.min(slotWidth * 0.75, MAX_BAR_PX * pixelRatio) - pixelRatio));
    const top = Math.round(y(base + value));
    path.rect(Math.round(x(spec.xs[index]) - width / 2), top, width, Math.round(y(base)) - top);
  });
}
