import type { LoadedChart } from '../metrics/load-chart.js';
import type { Metric } from '../metrics/metric.js';
import { describeScope, zonesOf } from '../metrics/notes.js';
import { describeStat, isStatEmpty, toStat, type StatView } from '../metrics/stat.js';
import { drawFrame, INSET_PX, LINE_PX, mutedStyle, type Body, type Sheet } from './frame.js';
import { messageBody } from './message.js';
import { element, type Box } from './svg.js';
import { drawText, widthOf, wrap } from './text.js';
import { drawShareTrend, drawSparkline } from './trends.js';

const FIGURE_PX = 30;
const CHANGE_PX = 15;
const GAP_PX = 8;
const TREND_PX = 64;
const MIN_TREND_PX = 12;

function statBody(
  sheet: Sheet,
  { unit }: Metric,
  { figure, change = '', against = '', trend, trendLabel }: StatView,
): Body {
  const { colors } = sheet;
  const width = sheet.widthPx - 2 * INSET_PX;
  const bold = (sizePx: number) => ({ sizePx, color: colors.text, isBold: true });
  const fullPx = widthOf(figure, bold(FIGURE_PX)) + widthOf(change, bold(CHANGE_PX));
  const muted = mutedStyle(sheet);
  const lines = wrap(against, muted, width, 2);

  const draw = ({ top, height }: Box) => {
    // A number is never cut short, so the type shrinks.
    const shrink = Math.min(1, (width - GAP_PX) / fullPx, Math.max(0.5, height / (1.25 * FIGURE_PX)));
    const [large, small] = [bold(FIGURE_PX * shrink), bold(CHANGE_PX * shrink)];
    const figurePx = 1.25 * large.sizePx;
    const shown = lines.slice(0, Math.max(0, Math.floor((height - figurePx) / LINE_PX)));
    const usedPx = figurePx + shown.length * LINE_PX + 4;
    const trendBox = { left: INSET_PX, top: top + usedPx, width, height: height - usedPx - 5 };
    const drawTrend = () =>
      unit === 'percent'
        ? drawShareTrend(sheet, trend, trendBox, colors.accent)
        : drawSparkline(sheet, trend, trendBox, 0.7);
    const y = top + figurePx / 2;
    return element(
      'g',
      { class: 'stat' },
      drawText(figure, INSET_PX, y, large),
      drawText(change, INSET_PX + widthOf(figure, large) + GAP_PX, y + 0.35 * (large.sizePx - small.sizePx), small),
      shown.map((line, index) => drawText(line, INSET_PX, top + figurePx + (index + 0.5) * LINE_PX, muted)),
      trendLabel && trendBox.height >= MIN_TREND_PX ? drawTrend() : '',
    );
  };
  return { wantedHeightPx: 1.25 * FIGURE_PX + lines.length * LINE_PX + TREND_PX, leastHeightPx: 0.8 * FIGURE_PX, draw };
}

export function drawStat(sheet: Sheet, metric: Metric, loaded: LoadedChart): string {
  const { locale } = sheet;
  const subheading = describeScope(sheet, loaded, true);
  if (isStatEmpty(loaded.chart) && toStat(loaded.chart).previous === null)
    return drawFrame(sheet, { subheading, body: messageBody(sheet, locale.msg('No data in this range.')) });
  const view = describeStat(locale, metric, loaded, zonesOf(sheet, loaded));
  return drawFrame(sheet, { subheading, body: statBody(sheet, metric, view), notes: { text: view.note } });
}
