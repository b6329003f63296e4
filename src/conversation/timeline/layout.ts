// The timeline's model, from the outside in. A layout has one strand for each stream: the main agent's, and each
// subagent's. A strand has a track for each lane, which holds that lane's steps in time order. The axis maps time to
// positions and folds idle time away. A `Scale` then maps positions to pixels, `Rows` stacks the tracks, and `marksOf`
// gives the shapes to draw.
import type { Conversation } from '../model/conversation.js';
import { cacheMisses, type CacheMiss } from '../insights/cache-misses.js';
import { StepFlag } from '../model/step-columns.js';
import type { TimeRange } from '../../time/range.js';
import { Activity } from './time-axis.js';
import { LaneTrack, Track, type StepWeight } from './track.js';

/** Laying out this many steps takes a few milliseconds. */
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

  #stepsSeen = 0;
  /** Steps without a time wait here, since they can be placed only when the whole document has been read. */
  readonly #untimedSteps: number[] = [];
  #needsFinishing = true;

  constructor(readonly conversation: Conversation) {
    this.all = new Track(conversation.steps);
    this.calls = new Track(conversation.steps);
  }

  readonly isFailure: StepWeight = (step) => +this.conversation.is(step, StepFlag.failure);
  /**
   * A call's input, cache write and output tokens. It reads the columns directly, since a paint calls it thousands of
   * times.
   */
  readonly newTokensOf: StepWeight = (step) => {
    const { tokensIn, cacheWrite, tokensOut } = this.conversation.steps;
    return tokensIn[step] + cacheWrite[step] + tokensOut[step];
  };
  /** 2 for a cache miss that rewrote the cache, 1 for one after a restart, and 0 for any other step. */
  missWeightOf = this.#weighMisses();

  /** Whether every step that has been read is laid out. */
  get isComplete(): boolean {
    return this.all.steps.length === this.conversation.stepCount;
  }

  /** Whether a step has been laid out. */
  has(step: number): boolean {
    const isUnplaced = this.#untimedSteps.length > 0 && this.conversation.is(step, StepFlag.untimed);
    return step >= 0 && step < this.#stepsSeen && !isUnplaced;
  }

  /** Lays out a batch of the first `stepCount` steps. Returns true once there is nothing left to do. */
  advance(stepCount: number): boolean {
    const { conversation } = this;
    const batch = conversation.ended ? this.#untimedSteps.splice(-BATCH_STEPS) : [];
    while (batch.length < BATCH_STEPS && this.#stepsSeen < stepCount) {
      const step = this.#stepsSeen++;
      (conversation.ended || !conversation.is(step, StepFlag.untimed) ? batch : this.#untimedSteps).push(step);
    }
    if (batch.length > 0) this.#place(batch);
    else if (this.#needsFinishing) this.#finish();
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
    this.#needsFinishing = true;
  }

  #finish(): void {
    const { conversation } = this;
    this.#needsFinishing = false;
    this.axis = this.#activity.toAxis();
    this.mainStream = Math.max(
      0,
      conversation.streams.findIndex(({ role }) => role === 'main'),
    );
    this.subagentRows = packRows(
      this.strands.filter((strand): strand is Strand => !!strand && strand.stream !== this.mainStream),
    );
    this.misses = new Map(cacheMisses(conversation).map((miss) => [miss.step, miss]));
    // Tracks cache weights for each function, and a call read later can change whether an earlier one is a miss. A new
    // function makes them weigh again.
    if (conversation.ended) this.missWeightOf = this.#weighMisses();
    // Weighs the largest tracks now, while work is sliced. Otherwise the first paint would do it all in one go.
    this.all.prepare(this.isFailure);
    this.calls.prepare(this.newTokensOf);
    this.calls.prepare(this.missWeightOf);
  }

  #weighMisses(): StepWeight {
    return (step) => (this.misses.has(step) ? (this.misses.get(step)!.kind === 'rewrite' ? 2 : 1) : 0);
  }
}
