import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { stepName, stepSummary } from '../../src/conversation/content/step-summary.js';
import type { Strand } from '../../src/conversation/timeline/layout.js';
import {
  CELL_PX,
  INSTANT_PX,
  marksOf,
  rightOf,
  strandsBetween,
  type Mark,
} from '../../src/conversation/timeline/marks.js';
import type { LaneTrack, Track, StepWeight } from '../../src/conversation/timeline/track.js';
import { countSteps, Lane, streamTitle } from '../../src/conversation/model/vocabulary.js';
import { CHEVRON_DOWN, CHEVRON_RIGHT } from '../shared/ui/icons.js';
import { FAILURE_SHAPE, MISS_SHAPE } from './pen.js';
import type { Picture } from './picture.js';

/** Between a row's edges and its marks. */
export const ROW_PADDING_PX = 3;
/** A narrower bar is solid. */
const WIDE_BAR_PX = 14;
const MIN_LABEL_PX = 36;
const MAX_LABEL_PX = 320;
const MIN_LABELLED_HEIGHT_PX = 11;
/** Crowded marks are paler, so that failures stand out among them. */
const CROWDED_ALPHA = 0.58;
/** What does not match a search fades to this. */
const FADED_ALPHA = 0.22;
const FADED_TEXT_ALPHA = 0.55;

/** The top and the bottom of one of the parts that overlapping steps divide a lane into. */
export function slotEdges(top: number, bottom: number, slot: number, slots: number): [number, number] {
  const partPx = (bottom - top + 1) / slots;
  return [top + slot * partPx, top + (slot + 1) * partPx - 1];
}

/** The marks that hold a step with any weight, such as a failure. */
export const marksWith = (track: Track, marks: Mark[], weightOf: StepWeight | undefined): Mark[] =>
  weightOf ? marks.filter(({ from, to }) => track.heaviest(weightOf, from, to) >= 0) : [];

function paintLabel(picture: Picture, track: LaneTrack, mark: Mark, y: number, alpha: number): void {
  const { pen, palette, scale, locale } = picture;
  const { conversation } = picture.layout;
  const isInside = mark.endX - mark.x > MIN_LABEL_PX;
  const x = isInside ? Math.max(mark.x, scale.left) + INSTANT_PX : rightOf(mark) + 4;
  const end = isInside ? (mark.slots > 1 ? mark.endX : Math.min(mark.endX, mark.nextX)) : mark.nextX;
  const right = Math.min(end, scale.right, x + MAX_LABEL_PX) - 4;
  if (right - x < (isInside ? MIN_LABEL_PX / 2 : MIN_LABEL_PX) || x < scale.left) return;
  const step = track.steps[mark.from];
  const count = mark.to - mark.from;
  const name = count > 1 ? '' : conversation.nameOf(step);
  // Text that the runtime writes is mostly markup, so its steps are labelled with their kind instead.
  const isReadable = name || conversation.steps.lane[step] <= Lane.responses;
  const gist = count === 1 && isReadable ? stepSummary(conversation, step, locale) : '';
  const title = count > 1 ? countSteps(locale, count) : stepName(locale, conversation, step);
  if (name) {
    const nameEnd = pen.ink(palette.text, alpha).text(title, x, y, right);
    pen.ink(palette.muted, alpha).text(gist, nameEnd + 5, y, right);
  } else if (gist) pen.ink(palette.text, alpha).text(gist, x, y, right);
  else if (pen.measure(title) <= right - x) pen.ink(palette.muted, alpha).text(title, x, y);
}

export function paintLane(picture: Picture, track: LaneTrack, lane: number, top: number, bottom: number): void {
  const { pen, palette, scale, layout, isMatch } = picture;
  const marks = marksOf(track, scale);
  const matches = new Set(marksWith(track, marks, isMatch));
  const alphaOf = (mark: Mark) => (isMatch && !matches.has(mark) ? FADED_ALPHA : 1);
  const edgesOf = ({ slot, slots }: Mark) => slotEdges(top + ROW_PADDING_PX, bottom - ROW_PADDING_PX, slot, slots);
  const paintMark = (mark: Mark, colour: string) => {
    const { x, from, to } = mark;
    const [y, endY] = edgesOf(mark);
    const right = rightOf(mark);
    const isWide = right - x > WIDE_BAR_PX;
    const isUntimed = to - from === 1 && layout.conversation.is(track.steps[from], StepFlag.untimed);
    if (isWide) pen.ink(colour, 0.3 * alphaOf(mark)).fill(x, y, right, endY);
    const isCrowded =
      !isMatch && colour !== palette.failure && marks.length * 3 * INSTANT_PX > scale.right - scale.left;
    pen.ink(colour, isCrowded ? CROWDED_ALPHA : alphaOf(mark));
    if (isUntimed) pen.outline(x, y, right, endY);
    else pen.fill(x, y, isWide ? x + CELL_PX : right, endY);
  };

  const failures = new Set(marksWith(track, marks, layout.isFailure));
  for (const mark of marks) if (!failures.has(mark) && !matches.has(mark)) paintMark(mark, palette.lanes[lane]);
  for (const mark of matches) {
    const [y, endY] = edgesOf(mark);
    pen.ink(palette.hit).outline(mark.x - 2, y - 2, rightOf(mark) + 2, endY + 2, 2);
  }
  for (const mark of matches) if (!failures.has(mark)) paintMark(mark, palette.lanes[lane]);
  for (const mark of failures) {
    paintMark(mark, palette.failure);
    pen.flag(FAILURE_SHAPE, mark.x + Math.min(rightOf(mark) - mark.x, INSTANT_PX) / 2, edgesOf(mark)[0]);
  }
  for (const mark of marks) {
    const [y, endY] = edgesOf(mark);
    if (endY - y >= MIN_LABELLED_HEIGHT_PX)
      paintLabel(picture, track, mark, (y + endY) / 2, Math.max(alphaOf(mark), FADED_TEXT_ALPHA));
  }
}

/**
 * A bar for each model call. Heights follow the square root of its tokens, or one cache rewrite would flatten the rest.
 */
export function paintTokens(picture: Picture, track: Track, top: number, bottom: number): void {
  const { pen, palette, scale, layout, isMatch } = picture;
  const { newTokensOf, missWeightOf } = layout;
  const tallest = (from: number, to: number) => {
    const step = track.heaviest(newTokensOf, from, to);
    return step < 0 ? 0 : Math.sqrt(newTokensOf(step));
  };
  const heightPerRoot = (bottom - top - 12) / (tallest(0, track.steps.length) || 1);
  const paintBar = (mark: Mark) =>
    pen.fill(mark.x, bottom - 2 - tallest(mark.from, mark.to) * heightPerRoot, rightOf(mark), bottom - 1);
  const marks = marksOf(track, scale);
  pen.ink(palette.lanes[Lane.model], isMatch ? FADED_ALPHA : 0.75);
  marks.forEach(paintBar);
  for (const mark of marksWith(track, marks, missWeightOf)) {
    const isRewrite = missWeightOf(track.heaviest(missWeightOf, mark.from, mark.to)) > 1;
    pen.ink(palette.warning, isMatch ? FADED_ALPHA : 1);
    paintBar(mark);
    pen.flag(MISS_SHAPE, (mark.x + rightOf(mark)) / 2, top + 6, isRewrite ? 'fill' : 'stroke');
  }
}

/** The left and the right of a subagent's bar. */
export function strandEdges({ scale }: Picture, { fromMs, toMs }: Strand): [number, number] {
  const x = scale.xOf(fromMs);
  return [x, Math.max(scale.xOf(toMs), x + CELL_PX)];
}

/** Each subagent is a bar with its name, above a strip of its steps. */
export function paintSubagents(picture: Picture, strands: Strand[], top: number, bottom: number): void {
  const { pen, palette, scale, layout, rows, locale, isMatch, streamsWithMatch } = picture;
  const [y, endY] = [top + 2, bottom - 2];
  const colour = palette.lanes[Lane.agents];
  const flags: [x: number, top: number, alpha: number][] = [];
  const inView = strandsBetween(strands, scale, scale.left - CELL_PX, scale.right);
  const edges = inView.map((strand) => strandEdges(picture, strand));
  for (const [index, strand] of inView.entries()) {
    const [x, right] = edges[index];
    const holdsMatch = streamsWithMatch.has(strand.stream);
    const alpha = isMatch && !holdsMatch ? FADED_ALPHA : 1;
    const isWide = right - x > WIDE_BAR_PX;
    if (holdsMatch) pen.ink(palette.hit).outline(x - 2, top, right + 2, bottom, 2);
    pen.ink(colour, (isWide ? 0.24 : CROWDED_ALPHA) * alpha).fill(x, y, right, endY);
    const labelX = Math.max(x, scale.left);
    const holdsLabel = right - labelX > 2 * MIN_LABEL_PX;
    const nextX = edges[index + 1]?.[0] ?? scale.right;
    if (!holdsLabel && nextX - right > 2 * MIN_LABEL_PX) {
      const name = streamTitle(locale, layout.conversation, strand.stream);
      pen.ink(palette.text, Math.max(alpha, FADED_TEXT_ALPHA)).text(name, right + 6, (y + endY) / 2, nextX - 4);
    }
    if (!isWide) {
      if (strand.failures > 0) flags.push([(x + right) / 2 - 1, y, alpha]);
      continue;
    }
    pen.ink(colour, alpha).fill(x, y, x + 2, endY);
    strand.lanes.forEach((track, lane) => {
      const marks = marksOf(track!, scale);
      pen.ink(palette.lanes[lane], alpha);
      for (const mark of marks) pen.fill(mark.x, endY - 3, Math.max(mark.endX, mark.x + 2), endY);
      if (holdsMatch)
        for (const { x } of marksWith(track!, marks, isMatch)) pen.ink(palette.hit).fill(x - 1, y, x + 3, endY);
      if (strand.failures > 0)
        for (const { x } of marksWith(track!, marks, layout.isFailure)) flags.push([x, endY - 4, alpha]);
    });
    const labelY = (y + endY - 3) / 2;
    if (!holdsLabel) continue;
    pen.ink(palette.text, Math.max(alpha, FADED_TEXT_ALPHA));
    pen.shape(rows.isExpanded(strand) ? CHEVRON_DOWN : CHEVRON_RIGHT, labelX + 10, labelY, 'stroke');
    pen.text(
      streamTitle(locale, layout.conversation, strand.stream),
      labelX + 18,
      labelY,
      Math.min(right, scale.right) - 4,
    );
  }
  for (const [x, flagY, alpha] of flags) {
    pen.ink(palette.failure, alpha).fill(x, flagY, x + 2, endY);
    pen.flag(FAILURE_SHAPE, x + 1, flagY + 1);
  }
}
