// Which steps lie between `since` and `until`.
import { str, type Phrase } from '../../text/locale.js';
import { parseTime, type TimeRange } from '../../time/range.js';
import { excerpt as shorten, WidgetError } from '../../widget-error.js';
import type { Conversation } from '../model/conversation.js';
import { derived } from '../model/derived.js';

/** The two ends as the host or the reader gave them: each a step's id, a time, or nothing. */
export interface ExcerptBounds {
  since?: string;
  until?: string;
  /** For a time without an offset. */
  zone?: string;
}

/** A part of a conversation. It is the same object until the conversation or the bounds change, so it can key a cache. */
export interface Excerpt {
  /** Equal for equal bounds, also after a refresh. */
  key: string;
  has(step: number): boolean;
  /** Like `Conversation.stepsOf`, with only the excerpt's steps. */
  stepsOf(stream: number): readonly number[];
  stepCount: number;
  /** From its earliest step to its latest. Undefined without steps. */
  range?: TimeRange;
  /** Why the bounds cannot be applied. It then holds no step, since showing too much could publish it. */
  problem?: WidgetError;
}

/** `step` is -1 for a time. */
interface End {
  timeMs: number;
  step: number;
}

const MAX_REMEMBERED = 32;
const remembered = derived(() => new Map<string, Excerpt>());
const badBounds = (describe: Phrase) => new WidgetError('bad-input', describe);

function findEnd(conversation: Conversation, name: 'since' | 'until', bounds: ExcerptBounds): End {
  const value = bounds[name] ?? '';
  const typed = value.trim();
  if (!typed) return { timeMs: name === 'since' ? -Infinity : Infinity, step: -1 };
  const step = Math.max(conversation.indexOf(value), conversation.indexOf(typed));
  if (step >= 0) return { timeMs: conversation.steps.timeMs[step], step };
  try {
    return { timeMs: parseTime(typed, name === 'since' ? 'from' : 'to', Date.now(), bounds.zone), step };
  } catch {
    throw badBounds(({ msg }) =>
      msg(
        str`${name}="${shorten(typed)}" is neither a step of this conversation nor a time such as 2026-09-26T18:00Z.`,
      ),
    );
  }
}

/** Whether `first` comes after `second`. Clocks jump, so within one stream the order of the steps decides. */
function isLaterStep(conversation: Conversation, first: number, second: number): boolean {
  const { stream, timeMs } = conversation.steps;
  return stream[first] === stream[second]
    ? conversation.rankOf(first) > conversation.rankOf(second)
    : timeMs[first] > timeMs[second];
}

function stepsBetween(conversation: Conversation, since: End, until: End): number[][] {
  const { timeMs, stream: streamOf } = conversation.steps;
  const areSteps = since.step >= 0 && until.step >= 0;
  if (areSteps ? isLaterStep(conversation, since.step, until.step) : since.timeMs > until.timeMs)
    throw badBounds(({ msg }) => msg('since must not come after until.'));
  return conversation.streams.map((_, stream) => {
    const [firstRank, lastRank] = [since, until].map(({ step }) =>
      step >= 0 && streamOf[step] === stream ? conversation.rankOf(step) : undefined,
    );
    return conversation.stepsOf(stream).filter((step, rank) => {
      const hasBegun = firstRank === undefined ? timeMs[step] >= since.timeMs : rank >= firstRank;
      const isInTime = until.step < 0 ? timeMs[step] < until.timeMs : timeMs[step] <= until.timeMs;
      return hasBegun && (lastRank === undefined ? isInTime : rank <= lastRank);
    });
  });
}

function findExcerpt(conversation: Conversation, bounds: ExcerptBounds, key: string): Excerpt {
  let byStream: number[][];
  try {
    const [since, until] = [findEnd(conversation, 'since', bounds), findEnd(conversation, 'until', bounds)];
    byStream = stepsBetween(conversation, since, until);
  } catch (error) {
    if (!(error instanceof WidgetError)) throw error;
    // A named step may still arrive.
    return { key, has: () => false, stepsOf: () => [], stepCount: 0, problem: conversation.ended ? error : undefined };
  }
  const { timeMs } = conversation.steps;
  const isKept = new Uint8Array(conversation.stepCount);
  const range = { fromMs: Infinity, toMs: -Infinity };
  let stepCount = 0;
  for (const steps of byStream) {
    stepCount += steps.length;
    for (const step of steps) {
      isKept[step] = 1;
      range.fromMs = Math.min(range.fromMs, timeMs[step]);
      range.toMs = Math.max(range.toMs, timeMs[step]);
    }
  }
  return {
    key,
    has: (step) => isKept[step] === 1,
    stepsOf: (stream) => byStream[stream] ?? [],
    stepCount,
    range: stepCount > 0 ? range : undefined,
  };
}

/**
 * The steps of every stream between two ends, or undefined for the whole conversation. A named step is included, and a
 * time in `until` is not. A named step cuts its own stream at its place, and the other streams at its time.
 */
export function excerptOf(conversation: Conversation, bounds: ExcerptBounds): Excerpt | undefined {
  const { since, until, zone } = bounds;
  if (!since?.trim() && !until?.trim()) return undefined;
  const known = remembered(conversation);
  const key = JSON.stringify([since, until, zone]);
  const cacheKey = key + conversation.ended;
  if (!known.has(cacheKey)) {
    if (known.size >= MAX_REMEMBERED) known.clear();
    known.set(cacheKey, findExcerpt(conversation, bounds, key));
  }
  return known.get(cacheKey);
}
