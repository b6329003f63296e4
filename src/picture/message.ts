import { drawFrame, FONT_PX, INSET_PX, type Body, type Sheet } from './frame.js';
import { element, placed } from './svg.js';
import { drawText, wrap } from './text.js';

const LINE_PX = 19;
const MAX_WIDTH_PX = 440;
const MAX_LINES = 16;
const ALERT = 'M8 2.2 1.6 13.4h12.8zM8 6.6v3M8 11.4v.1';
const ALERT_PX = 24;

/** A sentence in the middle, in place of content. */
export function messageBody({ widthPx, colors }: Sheet, text: string, isFailure = false): Body {
  const style = { sizePx: FONT_PX, color: isFailure ? colors.text : colors.muted };
  const linesIn = (maxLines: number) => wrap(text, style, Math.min(MAX_WIDTH_PX, widthPx - 2 * INSET_PX), maxLines);
  return {
    wantedHeightPx: linesIn(MAX_LINES).length * LINE_PX + 4 * ALERT_PX,
    leastHeightPx: 2 * LINE_PX,
    draw({ top, height }) {
      const lines = linesIn(Math.floor(height / LINE_PX));
      const sparePx = height - lines.length * LINE_PX;
      const alertPx = isFailure && sparePx >= ALERT_PX ? ALERT_PX : 0;
      const start = top + (sparePx - alertPx) / 2;
      const outline = { fill: 'none', stroke: colors.danger, 'stroke-width': 1.4 };
      const corners = { 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
      return element(
        'g',
        { class: 'message' },
        alertPx ? element('path', { d: ALERT, transform: placed(widthPx / 2 - 8, start), ...outline, ...corners }) : '',
        lines.map((line, index) =>
          drawText(line, widthPx / 2, start + alertPx + (index + 0.5) * LINE_PX, style, 'middle'),
        ),
      );
    },
  };
}

/** An `<img>` shows nothing but its picture, so that has to state the cause. */
export const drawFailure = (sheet: Sheet, cause: string) => drawFrame(sheet, { body: messageBody(sheet, cause, true) });
