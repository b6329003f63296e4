import {
  describeEmpty,
  describeSeries,
  describeStep,
  plotSpec,
  shownSeries,
  type ChartView,
  type Scale,
} from '../metrics/chart-view.js';
import { describeCut } from '../metrics/describe.js';
import { describeNotes, describeScope } from '../metrics/notes.js';
import { drawFrame, INSET_PX, type Sheet } from './frame.js';
import { Legend, LEGEND_ROW_PX } from './legend.js';
import { messageBody } from './message.js';
import { drawPlot, MIN_PLOT_HEIGHT_PX } from './plot.js';
import type { Box } from './svg.js';

const PADDING_PX = 6;
const PLOT_HEIGHT_PX = 210;
/** With more series, a wide chart lists its legend at the side. */
const MAX_SERIES_BELOW = 6;
const WIDE_PX = 560;
/** The most that the legend takes of the width at the side, or of a given height below. */
const LEGEND_SHARE = 0.4;
const MAX_LEGEND_ROWS = 16;

export interface ChartPicture {
  view: ChartView;
  scale: Scale;
  /** The series that the reader switched off. */
  hiddenNames?: ReadonlySet<string>;
  /** What to know about the numbers. For an empty chart, why it is empty. */
  remark?: string;
}

/** The most that a legend below the plot takes, in whole rows. Where no plot would fit, the totals get all the room. */
function legendRoomPx(heightPx: number): number {
  const sharePx = Math.min(heightPx * LEGEND_SHARE, heightPx - MIN_PLOT_HEIGHT_PX);
  const roomPx = sharePx < LEGEND_ROW_PX ? heightPx : Math.max(sharePx, heightPx - PLOT_HEIGHT_PX);
  return Math.floor(roomPx / LEGEND_ROW_PX) * LEGEND_ROW_PX;
}

export function drawChart(sheet: Sheet, { view, scale, hiddenNames = new Set(), remark = '' }: ChartPicture): string {
  const { locale, loaded, metric } = view;
  const scope = describeScope(sheet, loaded, true);
  if (loaded.chart.series.length === 0)
    return drawFrame(sheet, { subheading: scope, body: messageBody(sheet, remark || describeEmpty(view)) });

  const series = shownSeries(view, hiddenNames);
  const legend = new Legend(
    sheet,
    series.map((each) => ({ ...each, ...describeSeries(view, each) })),
  );
  const isAtSide = series.length > MAX_SERIES_BELOW && sheet.widthPx >= WIDE_PX;
  const roomPx = sheet.widthPx - 2 * INSET_PX;
  const legendWidthPx = isAtSide ? Math.ceil(Math.min(legend.widestPx, roomPx * LEGEND_SHARE)) : roomPx;
  const legendPx = Math.min(MAX_LEGEND_ROWS, isAtSide ? series.length : legend.rowsIn(roomPx).length) * LEGEND_ROW_PX;
  const widthPx = sheet.widthPx - 2 * PADDING_PX - (isAtSide ? legendWidthPx + INSET_PX : 0);
  const visible = series.filter(({ isHidden }) => !isHidden);
  const spec = plotSpec(view, { label: sheet.heading, series: visible, scale, widthPx });

  const draw = ({ top, height }: Box) => {
    const belowPx = isAtSide ? 0 : Math.min(legendPx, legendRoomPx(height));
    const plotBox = { left: PADDING_PX, top, width: widthPx, height: height - belowPx };
    const legendBox = isAtSide
      ? { left: sheet.widthPx - INSET_PX - legendWidthPx, top, width: legendWidthPx, height }
      : { left: INSET_PX, top: top + plotBox.height, width: roomPx, height: belowPx };
    return drawPlot(sheet, spec, plotBox) + legend.draw(legendBox, isAtSide, spec.bars);
  };
  return drawFrame(sheet, {
    subheading: [scope, describeStep(view, spec.bucketsPerPoint), spec.isLog && locale.msg('Log scale')]
      .filter(Boolean)
      .join(' · '),
    body: {
      wantedHeightPx: isAtSide ? Math.max(PLOT_HEIGHT_PX + LEGEND_ROW_PX, legendPx) : PLOT_HEIGHT_PX + legendPx,
      leastHeightPx: MIN_PLOT_HEIGHT_PX + LEGEND_ROW_PX,
      draw,
    },
    notes: describeNotes(sheet, loaded, metric.unit, `${describeCut(locale, loaded.cutAt)} ${remark}`),
  });
}
