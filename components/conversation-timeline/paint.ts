import { HEAD_PX, type TimelineRow } from '../../src/conversation/timeline/rows.js';
import { countSteps, Lane, laneName, streamTitle } from '../../src/conversation/model/vocabulary.js';
import { formatCompact } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { CHEVRON_DOWN } from '../shared/ui/icons.js';
import { LABEL_INSET_PX, paintOverview, paintRuler } from './paint-head.js';
import { paintLane, paintSubagents, paintTokens } from './paint-rows.js';
import type { Picture } from './picture.js';

/** A row's background and name. */
function paintRowHeader(picture: Picture, row: TimelineRow, top: number, isTopmost: boolean): void {
  const { pen, palette, scale, locale, layout } = picture;
  const bottom = top + row.height;
  const y = top + row.height / 2;
  const right = scale.left - 2;
  const isNested = 'strand' in row && row.strand;
  if (isNested) {
    pen.ink(palette.lanes[Lane.agents], row.kind === 'title' ? 0.16 : 0.06).fill(0, top, scale.right, bottom);
    pen.ink(palette.lanes[Lane.agents]).fill(0, top, 3, bottom);
  }
  const startsSection = row.kind === 'tokens' || (row.kind === 'subagents' && row.isFirst);
  pen.ink(startsSection ? palette.border : palette.grid);
  if (startsSection || (row.kind === 'lane' && row.top > HEAD_PX)) pen.fill(0, top, scale.right, top + 1);

  if (row.kind === 'lane') {
    pen.ink(palette.lanes[row.lane], row.track ? 1 : 0.35).fill(LABEL_INSET_PX, y - 3, LABEL_INSET_PX + 6, y + 3);
    pen.ink(row.track ? palette.text : palette.muted).label(laneName(locale, row.lane), LABEL_INSET_PX + 11, y, right);
  } else if (row.kind === 'tokens') {
    const tallest = row.track.heaviest(layout.newTokensOf, 0, row.track.steps.length);
    const peak = formatCompact(locale, tallest < 0 ? 0 : layout.newTokensOf(tallest));
    pen.ink(palette.text).label(locale.msg('New tokens'), LABEL_INSET_PX, y - 6, right);
    pen.ink(palette.muted).label(locale.msg(str`peak ${peak}`), LABEL_INSET_PX, y + 8, right);
  } else if (row.kind === 'title') {
    pen.ink(palette.text).shape(CHEVRON_DOWN, LABEL_INSET_PX + 3, y, 'stroke');
    const end = pen.text(
      streamTitle(locale, layout.conversation, row.strand.stream),
      LABEL_INSET_PX + 11,
      y,
      scale.right - 8,
    );
    pen.ink(palette.muted).text(countSteps(locale, row.strand.stepCount), end + 8, y, scale.right);
  } else if (row.isFirst || isTopmost) pen.ink(palette.text).label(locale.msg('Subagents'), LABEL_INSET_PX, y, right);
}

/** Leaves room for the marks of the excerpt's first and last steps. */
const EXCERPT_MARGIN_PX = 5;

function fadeAroundExcerpt({ pen, palette, scale, heightPx, excerptRange }: Picture): void {
  if (!excerptRange) return;
  const left = Math.max(0, scale.xOf(excerptRange.fromMs) - EXCERPT_MARGIN_PX);
  const right = Math.min(scale.right + 1, scale.xOf(excerptRange.toMs) + EXCERPT_MARGIN_PX);
  pen.ink(palette.surface, 0.72).fill(0, HEAD_PX, left, heightPx);
  pen.fill(right, HEAD_PX, scale.right + 1, heightPx);
  for (const x of [left, right]) pen.ink(palette.accent).fill(x, HEAD_PX, x + 1, heightPx);
}

/** Paints one frame. Only the rows in view are touched, each at a cost set by its width. */
export function paint(picture: Picture, paintOverRows?: (picture: Picture) => void): void {
  const { pen, rows, scale, scrollTop, heightPx } = picture;
  const inView = rows.list.slice(rows.indexAt(scrollTop + HEAD_PX), rows.indexAt(scrollTop + heightPx) + 1);
  const topmost = rows.list[rows.indexAt(scrollTop + HEAD_PX + 14)];
  paintOverview(picture);
  paintRuler(picture);
  pen.within(0, HEAD_PX, scale.right, heightPx, () => {
    for (const row of inView) paintRowHeader(picture, row, row.top - scrollTop, row === topmost);
  });
  pen.within(scale.left, HEAD_PX, scale.right, heightPx, () => {
    for (const row of inView) {
      const [top, bottom] = [row.top - scrollTop, row.top + row.height - scrollTop];
      if (row.kind === 'lane' && row.track) paintLane(picture, row.track, row.lane, top, bottom);
      else if (row.kind === 'tokens') paintTokens(picture, row.track, top, bottom);
      else if (row.kind === 'subagents') paintSubagents(picture, row.strands, top, bottom);
    }
    fadeAroundExcerpt(picture);
    paintOverRows?.(picture);
  });
}
