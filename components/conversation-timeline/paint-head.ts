import { CELL_PX, marksOf, type Mark } from '../../src/conversation/timeline/marks.js';
import { HEAD_PX, OVERVIEW_PX } from '../../src/conversation/timeline/rows.js';
import { foldsOf, ticksOf } from '../../src/conversation/timeline/ruler.js';
import { Scale } from '../../src/conversation/timeline/scale.js';
import type { TimeAxis } from '../../src/conversation/timeline/time-axis.js';
import { formatDuration, formatInstant } from '../../src/text/format.js';
import { marksWith } from './paint-rows.js';
import type { Picture } from './picture.js';

export const LABEL_INSET_PX = 12;
const TICK_Y = OVERVIEW_PX + 11;
const FOLD_Y = HEAD_PX - 9;
const HATCH_PX = 7;

interface Overview {
  whole: Scale;
  marks: Mark[];
  failures: Mark[];
  /** The most steps in one mark. */
  busiest: number;
}

/**
 * The overview looks at all steps and is the same at every zoom, so it is cached. New steps bring a new axis, and so a
 * new overview.
 */
const overviews = new WeakMap<TimeAxis, Overview>();

function overviewOf({ scale: { axis, left, right }, layout }: Picture): Overview {
  let overview = overviews.get(axis);
  if (overview?.whole.right !== right) {
    const whole = new Scale(axis, left, right);
    const marks = marksOf(layout.all, whole);
    const busiest = Math.max(...marks.map(({ from, to }) => to - from));
    overviews.set(
      axis,
      (overview = { whole, marks, failures: marksWith(layout.all, marks, layout.isFailure), busiest }),
    );
  }
  return overview;
}

/** The whole conversation: how busy it was, its failures and search matches, and the part in view. */
export function paintOverview(picture: Picture): void {
  const { pen, palette, scale, layout, isMatch, selected } = picture;
  const { whole, marks, failures, busiest } = overviewOf(picture);
  const [top, bottom] = [1, OVERVIEW_PX - 2];
  const { fromMs, toMs } = scale.range;
  const x = whole.xOf(fromMs);
  const right = Math.max(whole.xOf(toMs), x + CELL_PX);

  pen.ink(palette.tint).fill(scale.left, top, scale.right, bottom);
  for (const mark of marksWith(layout.all, marks, isMatch))
    pen.ink(palette.hit).fill(mark.x, top, mark.x + CELL_PX, bottom);
  for (const mark of marks) {
    const heightPx = Math.sqrt((mark.to - mark.from) / busiest) * (bottom - top - 6);
    const isInView = !scale.isWhole && mark.x + CELL_PX > x && mark.x < right;
    pen
      .ink(isInView ? palette.accent : palette.muted, isInView ? 0.8 : 0.45)
      .fill(mark.x, bottom - heightPx, mark.x + 2, bottom);
  }
  pen.ink(palette.failure);
  for (const mark of failures) pen.fill(mark.x, top, mark.x + 2, top + 4);
  if (selected >= 0) {
    const selectedX = whole.xOf(layout.conversation.steps.timeMs[selected]);
    pen.ink(palette.text).fill(selectedX, top, selectedX + 1.5, bottom);
  }
  if (scale.isWhole) return;
  pen.ink(palette.accent, 0.12).fill(x, top, right, bottom);
  pen.ink(palette.accent).outline(x, top - 1, right, bottom + 1, 1.5);
}

/** Hatched bands through all rows. The longest get their labels first. */
function paintFolds({ pen, palette, scale, locale, heightPx }: Picture): void {
  const { context } = pen;
  const labelled: [number, number][] = [];
  const top = FOLD_Y + 8;
  for (const fold of foldsOf(scale).sort((a, b) => b.idleMs - a.idleMs)) {
    const [x, right] = [Math.max(fold.x, scale.left), Math.min(fold.endX, scale.right)];
    pen.ink(palette.muted, 0.08).fill(x, top, right, heightPx);
    if (right - x > HATCH_PX) {
      pen.within(x, top, right, heightPx, () => {
        context.beginPath();
        for (let y = top; y < heightPx + right - x; y += HATCH_PX * 2) {
          context.moveTo(x, y);
          context.lineTo(right, y - (right - x));
        }
        context.lineWidth = 1;
        pen.ink(palette.muted, 0.16).context.stroke();
      });
    }
    const middle = (x + right) / 2;
    if (labelled.some(([from, to]) => middle > from - 12 && middle < to + 12)) continue;
    const label = formatDuration(locale, fold.idleMs);
    const halfPx = pen.measure(label) / 2 + 5;
    const from = Math.max(scale.left, Math.min(middle - halfPx, scale.right - 2 * halfPx));
    const to = from + 2 * halfPx;
    if (labelled.some((other) => from < other[1] + 6 && to > other[0] - 6)) continue;
    labelled.push([from, to]);
    // Among many narrow folds, this shows which one the label is for.
    if (right - x <= HATCH_PX) pen.ink(palette.muted, 0.3).fill(middle, top, middle + 1, heightPx);
    pen.ink(palette.muted, 0.14).fill(Math.min(from, x), FOLD_Y - 7, Math.max(to, right), top);
    pen.ink(palette.muted).text(label, from + 5, FOLD_Y);
  }
}

/** Times with their grid lines, and below them the folds. */
export function paintRuler(picture: Picture): void {
  const { pen, palette, scale, locale, zone, layout, heightPx } = picture;
  pen.ink(palette.border).fill(0, HEAD_PX - 1, scale.right, HEAD_PX);
  const writeInGutter = (text: string, y: number) =>
    pen.ink(palette.muted).label(text, LABEL_INSET_PX, y, scale.left - 2);
  writeInGutter(locale.msg('Overview'), OVERVIEW_PX / 2);
  if (!layout.conversation.hasTimes) {
    pen.text(locale.msg('No times were recorded. The steps are in order.'), LABEL_INSET_PX, TICK_Y + 6, scale.right);
    return;
  }
  const firstMs = Math.max(scale.range.fromMs, scale.axis.stretches[0].fromMs);
  writeInGutter(formatInstant(locale, firstMs, zone, 'day'), TICK_Y);
  if (scale.axis.stretches.length > 1) writeInGutter(locale.msg('Idle'), FOLD_Y);
  pen.within(scale.left, OVERVIEW_PX, scale.right, heightPx, () => {
    let freeX = -Infinity;
    for (const { x, label } of ticksOf(scale, locale, zone)) {
      if (x < freeX || x < scale.left) continue;
      pen.ink(palette.grid).fill(x, HEAD_PX, x + 1, heightPx);
      pen.ink(palette.border).fill(x, TICK_Y - 6, x + 1, TICK_Y + 7);
      const widthPx = pen.measure(label) + 4;
      pen.ink(palette.muted);
      if (x + widthPx <= scale.right) freeX = pen.text(label, x + 4, TICK_Y) + 8;
      // A narrow ruler may have no other tick.
      else if (freeX === -Infinity) pen.text(label, x - widthPx, TICK_Y);
    }
    paintFolds(picture);
  });
}
