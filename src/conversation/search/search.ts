import { Deferred } from '../../async/deferred.js';
import { TimeSlice } from '../../async/scheduler.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import type { Conversation } from '../model/conversation.js';
import { readingOrder } from '../model/reading-order.js';
import { StepFlag } from '../model/step-columns.js';
import { isToolCall, Lane } from '../model/vocabulary.js';

export type Only = 'failures' | 'messages' | 'tools';

export interface Query {
  /** Only these steps are searched. */
  excerpt?: Excerpt;
  /** Text to find in a step's name, text or result as shown, in any case, or its id. Any run of spaces matches any other. */
  search?: string | null;
  only?: Only | '' | null;
}

export interface SearchOptions {
  signal?: AbortSignal;
  /** Called as soon as there is a hit, after every time slice with more, and when the search is done. Never synchronously. */
  onProgress?: () => void;
}

/** The steps that match a query. It grows until `done`. */
export class Matches {
  count = 0;
  /** Every step has been looked at, and no more will be read. An aborted search is never done. */
  done = false;
  /** The parsers failed to load, so texts were searched as they are stored, not as they are shown. */
  lacksParsers = false;
  readonly #conversation: Conversation;
  #found = new Uint8Array();
  #hits: number[] = [];

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  has(step: number): boolean {
    return this.#found[step] === 1;
  }

  /** The matching steps in `readingOrder`. It is the same list until `count` changes. */
  get hits(): readonly number[] {
    if (this.#hits.length < this.count) this.#hits = readingOrder(this.#conversation).filter((step) => this.has(step));
    return this.#hits;
  }

  /** The hit after a step, which need not be a hit itself, wrapping around; from -1, the first. -1 without hits. */
  next(step: number): number {
    const order = readingOrder(this.#conversation);
    const from = order.indexOf(step);
    return order.find((other, rank) => rank > from && this.has(other)) ?? this.hits[0] ?? -1;
  }

  /** The hit before a step, wrapping around; from -1, the last. -1 without hits. */
  previous(step: number): number {
    const order = readingOrder(this.#conversation);
    const from = order.indexOf(step);
    return order.findLast((other, rank) => rank < from && this.has(other)) ?? this.hits.at(-1) ?? -1;
  }

  /** Records a hit. Only `searchSteps` calls it. */
  add(step: number): void {
    if (step >= this.#found.length) {
      const grown = new Uint8Array(this.#conversation.steps.flags.length);
      grown.set(this.#found);
      this.#found = grown;
    }
    this.#found[step] = 1;
    this.count++;
  }
}

/** Matching text as it is shown takes the Markdown and JSON parsers, so it loads with the first search. */
const matcherCode = new Deferred(() => import('./step-matcher.js'));

/** Without that code, texts are searched as they are stored. */
function storedMatcher(conversation: Conversation, search: string): (step: number) => boolean {
  const holds = (text: string) => text.toLowerCase().includes(search.toLowerCase());
  return (step) => [conversation.nameOf(step), conversation.textOf(step), conversation.resultOf(step)].some(holds);
}

function isKept(conversation: Conversation, step: number, only: Query['only']): boolean {
  if (only === 'failures') return conversation.is(step, StepFlag.failure);
  if (only === 'messages') return conversation.steps.lane[step] <= Lane.responses;
  return only !== 'tools' || isToolCall(conversation.kindOf(step));
}

/** How many steps are searched before the time is checked. */
const BATCH_STEPS = 32;

/**
 * Starts to look through every step of every stream, a few milliseconds at a time, and follows a conversation that is
 * still being read. It covers the 2,000-byte previews. An empty query matches every step.
 */
export function searchSteps(
  conversation: Conversation,
  { search, only, excerpt }: Query,
  { signal, onProgress }: SearchOptions = {},
): Matches {
  const matches = new Matches(conversation);

  async function run(): Promise<void> {
    const wanted = search?.trim();
    const code = wanted ? await matcherCode.tryLoad() : undefined;
    matches.lacksParsers = !!wanted && !code;
    const isFound = wanted ? (code?.stepMatcher ?? storedMatcher)(conversation, wanted) : () => true;
    const isHit = (step: number) => (excerpt?.has(step) ?? true) && isKept(conversation, step, only) && isFound(step);
    const slice = new TimeSlice();
    let step = 0;
    while (!matches.done) {
      if (step === conversation.stepCount && !conversation.ended) await conversation.progressed();
      await slice.next();
      if (signal?.aborted) return;
      const countBefore = matches.count;
      do {
        const end = Math.min(conversation.stepCount, step + BATCH_STEPS);
        for (; step < end; step++) if (isHit(step)) matches.add(step);
      } while (step < conversation.stepCount && !slice.over && (countBefore > 0 || matches.count === 0));
      matches.done = step === conversation.stepCount && conversation.ended;
      if (matches.done || matches.count > countBefore) onProgress?.();
    }
  }

  void run();
  return matches;
}
