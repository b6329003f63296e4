import { marksOf, rightOf, strandsBetween, type Mark } from './marks.js';
import { HEAD_PX, OVERVIEW_PX, type TimelineRow } from './rows.js';
import type { CanvasGeometry, Target } from './geometry.js';
import type { Track } from './track.js';

const distance = (value: number, from: number, to: number) => Math.max(0, from - value, value - to);

/** Of equally near items it takes the last, which is drawn on top. */
function nearest<T>(items: T[], distanceOf: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (best, item) => (best && distanceOf(best) < distanceOf(item) ? best : item),
    undefined,
  );
}

function stepAt(
  geometry: CanvasGeometry,
  row: TimelineRow,
  track: Track,
  x: number,
  y: number,
  reachPx: number,
): Target | undefined {
  const { layout, scale, isMatch } = geometry;
  const share = (y - row.top) / row.height;
  const marks = marksOf(track, scale, x - reachPx, x + reachPx).filter(
    (mark) => distance(x, mark.x, rightOf(mark)) <= reachPx,
  );
  // A search match, a failure or a cache miss is what the reader most likely aims at, so it wins over nearby steps.
  const notableStep = ({ from, to }: Mark) =>
    [isMatch, row.kind === 'tokens' ? layout.missWeightOf : layout.isFailure]
      .map((weightOf) => (weightOf ? track.heaviest(weightOf, from, to) : -1))
      .find((step) => step >= 0);
  const mark = nearest(
    marks,
    (mark) =>
      distance(x, mark.x, rightOf(mark)) +
      distance(share, mark.slot / mark.slots, (mark.slot + 1) / mark.slots) * row.height +
      (notableStep(mark) === undefined ? 0 : -2),
  );
  if (!mark) return;
  const tallest = row.kind === 'tokens' ? track.heaviest(layout.newTokensOf, mark.from, mark.to) : -1;
  return {
    step: notableStep(mark) ?? (tallest < 0 ? track.steps[mark.from] : tallest),
    others: mark.to - mark.from - 1,
  };
}

function foldAt({ scale }: CanvasGeometry, x: number): Target | undefined {
  const { stretches, foldWidth } = scale.axis;
  const position = scale.positionAt(x);
  const index = scale.axis.stretchAt(position - 2 * scale.perPx);
  const next = stretches[index + 1];
  const isInside = next && position > next.position - foldWidth - 2 * scale.perPx;
  return isInside ? { idleMs: next.fromMs - stretches[index].toMs } : undefined;
}

/** What is at a point of the canvas, or within `reachPx` to its left or right. */
export function hitTest(geometry: CanvasGeometry, x: number, canvasY: number, reachPx: number): Target | undefined {
  const { rows, scale } = geometry;
  const y = canvasY + geometry.scrollTop;
  const row = canvasY < HEAD_PX ? undefined : rows.list[rows.indexAt(y)];
  if (row?.kind === 'title') return { strand: row.strand };
  if (x < scale.left || canvasY < OVERVIEW_PX) return;
  if (row?.kind === 'subagents') {
    const strand = nearest(strandsBetween(row.strands, scale, x - reachPx, x + reachPx), ({ fromMs, toMs }) =>
      distance(x, scale.xOf(fromMs), scale.xOf(toMs)),
    );
    return strand ? { strand } : foldAt(geometry, x);
  }
  return (row?.track && stepAt(geometry, row, row.track, x, y, reachPx)) ?? foldAt(geometry, x);
}
