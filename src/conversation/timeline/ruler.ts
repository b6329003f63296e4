import { formatInstant } from '../../text/format.js';
import type { Locale } from '../../text/locale.js';
import { tickLabel, tickInterval, timeTicks } from '../../time/ticks.js';
import { DAY_MS, MINUTE_MS, toWall } from '../../time/zone.js';
import type { Scale } from './scale.js';

/** The room for one label. */
const LABEL_PX = 96;
/** A fold any narrower is not drawn. */
const MIN_FOLD_PX = 1;
/** No date can be written for a later instant. */
const LAST_DATE_MS = 8e15;

export interface RulerTick {
  x: number;
  label: string;
}

export interface Fold {
  x: number;
  endX: number;
  idleMs: number;
}

/** The folds in view. Where they are too narrow to draw, only the longest within each label's width. */
export function foldsOf(scale: Scale): Fold[] {
  const { axis, left, right } = scale;
  const widthPx = axis.foldWidth / scale.perPx;
  const folds = new Map<number, Fold>();
  const last = Math.min(axis.stretchAt(scale.positionAt(right)) + 1, axis.stretches.length - 1);
  for (let index = axis.stretchAt(scale.positionAt(left)) + 1; index <= last; index++) {
    const { position, fromMs } = axis.stretches[index];
    const endX = scale.xAt(position);
    const idleMs = fromMs - axis.stretches[index - 1].toMs;
    const key = widthPx < MIN_FOLD_PX ? Math.floor(position / scale.perPx / LABEL_PX) : index;
    if (endX - widthPx < right && idleMs > (folds.get(key)?.idleMs ?? 0))
      folds.set(key, { x: endX - widthPx, endX, idleMs });
  }
  return [...folds.values()];
}

/** Round times where the stretches are wide enough to hold them, and else the time at even distances. */
function tickTimes(scale: Scale, intervalMs: number, zone: string | undefined): number[] {
  const { axis, perPx } = scale;
  const [from, to] = [scale.positionAt(scale.left - LABEL_PX), scale.positionAt(scale.right)];
  const timesMs: number[] = [];
  if (axis.stretches.length > 1 && axis.length / axis.stretches.length < LABEL_PX * perPx) {
    const spacing = 1.15 * LABEL_PX * perPx;
    const roundMs = tickInterval(4 * perPx);
    for (let slot = Math.max(0, Math.ceil(from / spacing)); slot * spacing < Math.min(to, axis.length); slot++) {
      const index = axis.stretchAt(slot * spacing);
      const atMs = Math.ceil(axis.timeAt(slot * spacing) / roundMs) * roundMs;
      timesMs.push(atMs <= axis.stretches[index].toMs ? atMs : (axis.stretches[index + 1]?.fromMs ?? atMs));
    }
    return timesMs;
  }
  const [fromMs, toMs] = [axis.timeAt(from), axis.timeAt(to)];
  for (const stretch of axis.stretches.slice(axis.stretchAt(from), axis.stretchAt(to) + 1)) {
    const round = timeTicks(Math.max(fromMs, stretch.fromMs), Math.min(toMs, stretch.toMs), intervalMs, zone);
    timesMs.push(...(round.length > 0 || stretch.fromMs < fromMs ? round : [stretch.fromMs]));
  }
  return timesMs;
}

/** The ruler's labels, from left to right. The first of a day has its date. */
export function ticksOf(scale: Scale, locale: Locale, zone: string | undefined): RulerTick[] {
  if (scale.range.toMs > LAST_DATE_MS) return [];
  const intervalMs = tickInterval(scale.perPx * LABEL_PX);
  const dayOf = (atMs: number) => Math.floor(toWall(atMs, zone) / DAY_MS);
  // The column of row names shows this instant's date, so ticks on the same day need none.
  const leftMs = scale.timeAt(scale.left);
  let day = dayOf(leftMs);
  return tickTimes(scale, intervalMs, zone).map((atMs) => {
    const x = scale.xOf(atMs);
    const previousDay = day;
    if (x >= scale.left) day = dayOf(atMs);
    const isDated = day !== previousDay || intervalMs >= DAY_MS;
    return {
      x,
      label:
        isDated && intervalMs >= MINUTE_MS
          ? formatInstant(locale, atMs, zone, 'minute', leftMs)
          : tickLabel(locale, atMs, intervalMs, zone),
    };
  });
}
