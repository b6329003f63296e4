// Draws a plot with uPlot. Its cursor is not used: it knows only the mouse, and goes wrong under a CSS transform or
// after a scroll inside a shadow root. Nor is its time axis, which converts times through the browser's zone.
import UPlot from 'uplot';
import { BAR_OPACITIES } from '../../../src/plot/looks.js';
import { barPaths, linePaths, markerPaths, scalesOf } from './paths.js';
import type { PlotData, PlotSpec } from '../../../src/plot/spec.js';
import { LABEL_GAP_PX, layOutAxes, RIGHT_PX, TOP_PX, X_AXIS_EM, type Axes } from '../../../src/plot/layout.js';
import { AREA_OPACITY, lineWidthPx } from '../../../src/plot/shapes.js';

/** The size, font and colours to draw with, read from CSS, since a canvas inherits nothing. */
export interface Appearance {
  widthPx: number;
  heightPx: number;
  fontFamily: string;
  fontPx: number;
  grid: string;
  text: string;
  warning: string;
  /** By `SeriesLook.color`. */
  colors: Record<number, string>;
}

export interface Drawing {
  plot: UPlot;
  area: Axes['area'];
}

const faded = (color: string, opacity: number) => `color-mix(in srgb, ${color} ${opacity * 100}%, transparent)`;

function seriesOptions(spec: PlotData, { colors }: Appearance): UPlot.Series[] {
  return spec.series.map(({ look }, seriesIndex) => {
    const color = colors[look.color];
    if (spec.bars) {
      return {
        stroke: color,
        fill: faded(color, BAR_OPACITIES[look.variant % BAR_OPACITIES.length]),
        paths: (plot) => barPaths(spec, seriesIndex, scalesOf(plot, UPlot.pxRatio)),
        points: { show: false },
      };
    }
    return {
      stroke: color,
      fill: faded(color, AREA_OPACITY),
      width: lineWidthPx(look),
      pxAlign: false,
      paths: (plot) => linePaths(spec, seriesIndex, scalesOf(plot, UPlot.pxRatio)),
      points: {
        show: true,
        width: 0,
        fill: color,
        paths: (plot) => markerPaths(spec, seriesIndex, scalesOf(plot, UPlot.pxRatio)),
      },
    };
  });
}

function drawMarks(plot: UPlot, { marks = [] }: PlotData, { text, warning }: Appearance): void {
  const { ctx, bbox } = plot;
  const pixelRatio = UPlot.pxRatio;
  ctx.save();
  ctx.lineWidth = pixelRatio;
  for (const { x, isWarning } of marks) {
    const xPx = plot.valToPos(x, 'x', true);
    ctx.strokeStyle = isWarning ? warning : text;
    ctx.setLineDash(isWarning ? [] : [3 * pixelRatio, 3 * pixelRatio]);
    ctx.stroke(new Path2D(`M${xPx} ${bbox.top}v${bbox.height}`));
  }
  ctx.restore();
}

/**
 * A getter in uPlot makes V8 keep the page's first plot in memory for good. So the options hold plain data only: a
 * callback from the spec would keep its widget and all its data alive too.
 */
function createPlot(spec: PlotData, { y, yLabels, area, xTicks, xLabels }: Axes, appearance: Appearance): UPlot {
  const { widthPx, heightPx, fontPx, text } = appearance;
  const font = `${fontPx}px ${appearance.fontFamily}`;
  const axis: UPlot.Axis = {
    font,
    stroke: text,
    gap: LABEL_GAP_PX,
    // uPlot skips an axis for which it finds no tick interval of its own.
    space: 1,
    grid: { stroke: appearance.grid, width: 1 },
    ticks: { show: false },
    filter: (_, splits) => splits,
  };

  // Reversed, so that the first series is drawn last, on top.
  const series = seriesOptions(spec, appearance).reverse();
  return new UPlot(
    {
      width: widthPx,
      height: heightPx,
      padding: [TOP_PX, RIGHT_PX, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      select: { show: false, left: 0, top: 0, width: 0, height: 0 },
      focus: { alpha: 0.15 },
      scales: {
        x: { time: false, range: () => spec.xRange },
        y: { range: () => [0, y.max], ...(y.linearBelow && { distr: 4, asinh: y.linearBelow }) },
      },
      axes: [
        { ...axis, size: X_AXIS_EM * fontPx, splits: () => xTicks.map(({ at }) => at), values: () => xLabels },
        { ...axis, size: area.left, splits: () => y.ticks, values: () => yLabels },
      ],
      series: [{}, ...series.map((each) => ({ ...each, auto: false }))],
      hooks: { drawAxes: [(plot) => drawMarks(plot, spec, appearance)] },
    },
    [spec.xs, ...spec.series.map(({ values }) => values).reverse()],
    document.createElement('div'),
  );
}

/**
 * Creates the plot, which uPlot paints in a microtask. Add `plot.root` to the page only after that: setting the font of
 * a canvas that is in the page makes the browser recompute the page's styles.
 */
export function drawPlot(spec: PlotSpec, appearance: Appearance): Drawing {
  const axes = layOutAxes(spec, appearance);
  const { xs, xEdges, xRange, series, bars, joinsGaps, isLog, marks } = spec;
  const plot = createPlot({ xs, xEdges, xRange, series, bars, joinsGaps, isLog, marks }, axes, appearance);
  return { plot, area: axes.area };
}
