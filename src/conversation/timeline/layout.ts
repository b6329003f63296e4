import type { Conversation } from '../model/conversation.js';
import { cacheMisses, type CacheMiss } from '../insights/cache-misses.js';

import { StepFlag } from '../model/step-columns.js';
import { Activity, type TimeRange } from './time-axis.js';
import { LaneTrack, Track, type Weigh } from './track.js';

/** A few milliseconds of work. */
const BATCH_STEPS = 2000;

/** One stream's steps, and the time they cover. */
export interface Strand extends TimeRange {
  stream: number;
  /** By `Lane`, with holes for the lanes that it does not use. */
  lanes: (LaneTrack | undefined)[];
  stepCount: number;
  failures: number;
}

/** Puts each strand in the first row that is free when it starts. */
function packRows(strands: Strand[]): Strand[][] {
  const rows: Strand[][] = [];
  for (const strand of strands.sort((a, b) => a.fromMs - b.fromMs)) {
    const free = rows.find((row) => row[row.length - 1].toMs < strand.fromMs);
    if (free) free.push(strand);
    else rows.push([strand]);
  }
  return rows;
}

/** Where a conversation's steps lie in time, whatever the zoom. It follows a document that is still being read. */
export class TimelineLayout {
  /** Every step, for the overview. */
  readonly all: Track;
  /** The model calls of all streams that reported tokens. */
  readonly calls: Track;
  /** By stream, with holes for streams without steps. */
  readonly strands: (Strand | undefined)[] = [];
  readonly #activity = new Activity();
  axis = this.#activity.toAxis();
  mainStream = 0;
  /** The other streams, in rows in which none overlap. */
  subagentRows: Strand[][] = [];
  misses = new Map<number, CacheMiss>();

  #taken = 0;
  /** Steps without a time get their place only when reading ends. */
  readonly #waiting: number[] = [];
  #isUnfinished = true;

  constructor(readonly conversation: Conversation) {
    this.all = new Track(conversation.steps);
    this.calls = new Track(conversation.steps);
  }

  readonly isFailure: Weigh = (step) => +this.conversation.is(step, StepFlag.failure);
  /** The sum of `freshTokens`, read straight from the index, since a frame asks thousands of times. */
  readonly tokensOf: Weigh = (step) => {
    const { tokensIn, cacheWrite, tokensOut } = this.conversation.steps;
    return tokensIn[step] + cacheWrite[step] + tokensOut[step];
  };
  /** A miss that rewrote the cache outweighs one after a restart. */
  missOf = this.#weighMisses();

  /** Whether every step that has been read is laid out. */
  get isComplete(): boolean {
    return this.all.steps.length === this.conversation.stepCount;
  }

  /** Whether a step has been laid out. */
  has(step: number): boolean {
    const isWaiting = this.#waiting.length > 0 && this.conversation.is(step, StepFlag.untimed);
    return step >= 0 && step < this.#taken && !isWaiting;
  }

  /** Lays out a batch of the first `stepCount` steps. Returns true once there is nothing left to do. */
  advance(stepCount: number): boolean {
    const { conversation } = this;
    const batch = conversation.ended ? this.#waiting.splice(-BATCH_STEPS) : [];
    while (batch.length < BATCH_STEPS && this.#taken < stepCount) {
      const step = this.#taken++;
      (conversation.ended || !conversation.is(step, StepFlag.untimed) ? batch : this.#waiting).push(step);
    }
    if (batch.length > 0) this.#place(batch);
    else if (this.#isUnfinished) this.#finish();
    return batch.length === 0;
  }

  #place(batch: number[]): void {
    const { steps } = this.conversation;
    const changed = new Set([this.all, this.calls]);
    for (const step of batch) {
      const stream = steps.stream[step];
      const fromMs = steps.timeMs[step];
      const toMs = steps.endMs[step];
      const strand = (this.strands[stream] ??= { stream, fromMs, toMs, lanes: [], stepCount: 0, failures: 0 });
      strand.fromMs = Math.min(strand.fromMs, fromMs);
      strand.toMs = Math.max(strand.toMs, toMs);
      strand.stepCount++;
      strand.failures += this.isFailure(step);
      const lane = (strand.lanes[steps.lane[step]] ??= new LaneTrack(steps));
      lane.add(step);
      changed.add(lane);
      this.all.add(step);
      if (steps.flags[step] & StepFlag.hasUsage) this.calls.add(step);
      this.#activity.add(fromMs, toMs);
    }
    for (const track of changed) track.settle();
    this.#isUnfinished = true;
  }

  #finish(): void {
    const { conversation } = this;
    this.#isUnfinished = false;
    this.axis = this.#activity.toAxis();
    this.mainStream = Math.max(
      0,
      conversation.streams.findIndex(({ role }) => role === 'main'),
    );
    this.subagentRows = packRows(
      this.strands.filter((strand): strand is Strand => !!strand && strand.stream !== this.mainStream),
    );
    this.misses = new Map(cacheMisses(conversation).map((miss) => [miss.step, miss]));
    // Tracks remember what a function said, and a late call can change a miss before it. A new one asks again.
    if (conversation.ended) this.missOf = this.#weighMisses();
    // The tracks that hold every step take longest to weigh, and a paint is not cut into slices.
    this.all.prepare(this.isFailure);
    this.calls.prepare(this.tokensOf);
    this.calls.prepare(this.missOf);
  }

  #weighMisses(): Weigh {
    return (step) => (this.misses.has(step) ? (this.misses.get(step)!.kind === 'rewrite' ? 2 : 1) : 0);
  }
}
