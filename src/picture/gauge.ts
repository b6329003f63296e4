import type { Chart } from '../metrics/chart.js';
import { ARC, describeGauge, isGaugeEmpty } from '../metrics/gauge.js';
import type { LoadedChart } from '../metrics/load-chart.js';
import { describeNotes, describeScope } from '../metrics/notes.js';
import { OPACITY } from './colors.js';
import { drawFrame, FONT_PX, INSET_PX, LINE_PX, mutedStyle, type Body, type Sheet } from './frame.js';
import { messageBody } from './message.js';
import { element, placed, type Box } from './svg.js';
import { drawText, widthOf, wrap } from './text.js';
import { drawShareTrend } from './trends.js';

/** Not every renderer knows `pathLength`. */
const ARC_LENGTH = (2 / 3) * 2 * Math.PI * 44;
const ARC_HEIGHT = 76;
/** From this width, the trend goes beside the dial. */
const WIDE_PX = 480;
const TREND_BELOW_PX = 28;
const MAX_TREND_PX = 120;
const MIN_DIAL_PX = 56;
const GAP_PX = 8;

function gaugeBody(sheet: Sheet, chart: Chart): Body {
  const { colors, widthPx } = sheet;
  const [{ values, total }] = chart.series;
  const { figure, caption, trendCaption } = describeGauge(sheet.locale, chart);
  const color = colors.gauge;
  const muted = mutedStyle(sheet);

  const drawDial = ({ left, top, width, height }: Box) => {
    const scale = Math.min(width / 100, height / ARC_HEIGHT);
    const [x, y] = [left + width / 2, top + (height - ARC_HEIGHT * scale) / 2];
    const captionPx = Math.min(FONT_PX, (66 * scale) / widthOf(caption, { ...muted, sizePx: 1 }));
    return [
      element(
        'g',
        { transform: placed(x - 50 * scale, y, scale), fill: 'none', 'stroke-width': 8 },
        element('path', { d: ARC, stroke: colors.text, 'stroke-opacity': OPACITY.border }),
        element('path', {
          d: ARC,
          stroke: color,
          'stroke-dasharray': `${((total! / 100) * ARC_LENGTH).toFixed(2)} 200`,
        }),
      ),
      drawText(figure, x, y + 45 * scale, { sizePx: 19 * scale, color: colors.text, isBold: true }, 'middle'),
      drawText(caption, x, y + 56 * scale + captionPx / 2, { ...muted, sizePx: captionPx }, 'middle'),
    ];
  };

  const isWide = widthPx >= WIDE_PX;
  const roomPx = widthPx - 2 * INSET_PX;
  const dialWidthPx = isWide ? Math.min(0.4 * roomPx, 280) : roomPx;
  const trendLeft = isWide ? INSET_PX + dialWidthPx + 3 * GAP_PX : INSET_PX;
  const trendWidthPx = widthPx - INSET_PX - trendLeft;
  const lines = wrap(trendCaption, muted, trendWidthPx, 2);
  const captionPx = lines.length * LINE_PX + 4;
  const drawTrend = (top: number, height: number) => [
    drawShareTrend(sheet, values, { left: trendLeft, top, width: trendWidthPx, height }, color),
    ...lines.map((line, index) => drawText(line, trendLeft, top + height + 4 + (index + 0.5) * LINE_PX, muted)),
  ];

  const draw = ({ top, height }: Box) => {
    const trendPx = isWide ? Math.min(MAX_TREND_PX, height - captionPx - GAP_PX) : TREND_BELOW_PX;
    const belowPx = isWide ? 0 : GAP_PX + trendPx + captionPx;
    const hasTrend = isWide ? trendPx > GAP_PX : height - belowPx >= MIN_DIAL_PX;
    const dialBox = {
      left: INSET_PX,
      top: top + GAP_PX / 2,
      width: dialWidthPx,
      height: height - GAP_PX - (hasTrend ? belowPx : 0),
    };
    const trendTop = top + (height - trendPx - captionPx) / (isWide ? 2 : 1);
    return element('g', { class: 'gauge' }, drawDial(dialBox), hasTrend ? drawTrend(trendTop, trendPx) : '');
  };
  return { wantedHeightPx: isWide ? 190 : 200, leastHeightPx: MIN_DIAL_PX, draw };
}

export function drawGauge(sheet: Sheet, loaded: LoadedChart): string {
  const { chart } = loaded;
  return drawFrame(sheet, {
    subheading: describeScope(sheet, loaded, true),
    body: isGaugeEmpty(chart)
      ? messageBody(sheet, sheet.locale.msg('No data in this range.'))
      : gaugeBody(sheet, chart),
    notes: chart.series.length > 0 ? describeNotes(sheet, loaded, 'percent') : undefined,
  });
}
