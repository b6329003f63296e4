import { INSTANT_PX, marksOf, rightOf } from '../../src/conversation/timeline/marks.js';
import { HEAD_PX } from '../../src/conversation/timeline/rows.js';
import { clamp } from '../../src/conversation/timeline/scale.js';
import { rowOf, type Target } from '../../src/conversation/timeline/geometry.js';
import { ROW_PADDING_PX, slotEdges, strandEdges } from './paint-rows.js';
import type { Picture } from './picture.js';

type Box = [left: number, top: number, right: number, bottom: number];

/** Lines to what is out of view end this far beyond the edge. */
const OVERSHOOT_PX = 60;

function boxOf(picture: Picture, target: Target): Box | undefined {
  const { rows, scale, scrollTop, layout } = picture;
  const row = rowOf(rows, target);
  if (!row) return;
  const [top, bottom] = [row.top - scrollTop + ROW_PADDING_PX, row.top + row.height - scrollTop - ROW_PADDING_PX];
  if (target.strand) {
    const [x, right] = strandEdges(picture, target.strand);
    return [x, top - 1, right, bottom + 1];
  }
  const { timeMs, endMs } = layout.conversation.steps;
  const step = target.step!;
  const [x, endX] = [scale.xOf(timeMs[step]), scale.xOf(endMs[step])];
  const track = row.kind === 'lane' && x > scale.left - INSTANT_PX && x < scale.right ? row.track : undefined;
  const mark =
    track && marksOf(track, scale, x, x).find(({ from, to }) => to === from + 1 && track.steps[from] === step);
  if (!mark) return [x, top, Math.max(endX, x + 2), bottom];
  const [y, endY] = slotEdges(top, bottom, mark.slot, mark.slots);
  return [x, y, rightOf(mark), endY];
}

function paintLinks(picture: Picture, [left, top, right, bottom]: Box): void {
  const { pen, palette, scale, heightPx } = picture;
  const { context } = pen;
  const nearX = (x: number) => Math.round(clamp(x, scale.left - OVERSHOOT_PX, scale.right + OVERSHOOT_PX));
  const nearY = (y: number) => Math.round(clamp(y, HEAD_PX - OVERSHOOT_PX, heightPx + OVERSHOOT_PX));
  const drawn = new Set<string>();
  for (const link of picture.links) {
    const box = boxOf(picture, link);
    if (!box) continue;
    const isBelow = box[1] >= top;
    const y = nearY(isBelow ? bottom + 2 : top - 2);
    const otherY = nearY(isBelow ? box[1] : box[3]);
    const otherX = nearX(scale.xOf(link.atMs) + 1);
    const x = nearX(link.isOutgoing ? left + 1 : clamp(otherX, left + 1, right));
    // A call can start hundreds of subagents, and those out of view need only a few lines.
    const key = `${otherY > heightPx || otherY < HEAD_PX ? Math.round(otherX / OVERSHOOT_PX) : otherX} ${otherY} ${link.isExact}`;
    if (drawn.has(key)) continue;
    drawn.add(key);
    const bendPx = (isBelow ? 1 : -1) * Math.max(10, Math.abs(otherY - y) / 2);
    pen.ink(palette.text, 0.8);
    context.lineWidth = 1.25;
    context.setLineDash(link.isExact ? [] : [4, 3]);
    context.beginPath();
    context.moveTo(x, y);
    context.bezierCurveTo(x, y + bendPx, otherX, otherY - bendPx, otherX, otherY);
    context.stroke();
    context.setLineDash([]);
    const arrow = isBelow === link.isOutgoing ? 'M4.5 3h7L8 9z' : 'M4.5 13h7L8 7z';
    pen.ink(palette.text).shape(arrow, link.isOutgoing ? otherX : x, link.isOutgoing ? otherY : y);
  }
}

/** Rings around what is selected or pointed at, and the selected step's relations. */
export function paintSelection(picture: Picture): void {
  const { pen, palette, selected, heightPx } = picture;
  const ring = ([left, top, right, bottom]: Box, linePx: number) =>
    pen.outline(left - 1 - linePx, top - 1 - linePx, right + 1 + linePx, bottom + 1 + linePx, linePx);
  for (const target of picture.pointed) {
    const box = target && boxOf(picture, target);
    pen.ink(palette.text, 0.8);
    if (box) ring(box, 1);
  }
  const box = selected >= 0 && boxOf(picture, { step: selected });
  if (!box) return;
  pen.ink(palette.accent, 0.4).fill(box[0], HEAD_PX, box[0] + 1, heightPx);
  paintLinks(picture, box);
  pen.ink(palette.surface);
  ring(box, 3);
  pen.ink(palette.text);
  ring(box, 2);
}
