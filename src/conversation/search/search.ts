import { Deferred } from '../../async/deferred.js';
import { TimeSlice } from '../../async/scheduler.js';
import { formatOf } from '../content/text-format.js';
import type { Conversation } from '../model/conversation.js';
import { readingOrder } from '../model/reading-order.js';
import { formsOf, idMatcher, patternOf, textMatcher } from './search-terms.js';
import { sieveFor } from './sieve.js';
import { StepFlag } from '../model/step-columns.js';
import { isToolCall, Lane } from '../model/vocabulary.js';

export { highlightRanges } from './search-terms.js';

export type Only = 'failures' | 'messages' | 'tools';

export interface Query {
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

  /** For `searchSteps`. */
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

/** The parsers are large, so they load with the first search. Where they cannot, texts are searched as written. */
const parsers = new Deferred(() => import('../content/shown-text.js'));
const asWritten = (text: string) => [text];

async function stepMatcher(conversation: Conversation, search: string): Promise<(step: number) => boolean> {
  const [pattern, isId, sieve] = [patternOf(search), idMatcher(search), sieveFor(formsOf(search))];
  const holds = textMatcher(search, (await parsers.tryLoad())?.shownTexts ?? asWritten);
  const { bytes, steps } = conversation;
  const mayHold = (start: number, end: number) => end > start && sieve(bytes.slice(start, end));
  const isInText = (step: number) => {
    if (steps.textEnd[step] <= steps.textStart[step]) return false;
    const format = formatOf(conversation.kindOf(step), 'text');
    // Markup can lie inside a phrase, where the sieve would not see past it.
    if (format !== 'markdown' && !mayHold(steps.textStart[step], steps.textEnd[step])) return false;
    return holds(conversation.textOf(step), format, conversation.nameOf(step));
  };
  return (step) =>
    pattern.test(conversation.nameOf(step)) ||
    (mayHold(steps.resultStart[step], steps.resultEnd[step]) && holds(conversation.resultOf(step), 'output')) ||
    isInText(step) ||
    (mayHold(steps.idStart[step], steps.idEnd[step]) && isId(conversation.idOf(step)));
}

function isKept(conversation: Conversation, step: number, only: Query['only']): boolean {
  if (only === 'failures') return conversation.is(step, StepFlag.failure);
  if (only === 'messages') return conversation.steps.lane[step] <= Lane.responses;
  return only !== 'tools' || isToolCall(conversation.kindOf(step));
}

/** Steps looked at between two looks at the clock. */
const BATCH_STEPS = 32;

/**
 * Starts to look through every step of every stream, a few milliseconds at a time, and follows a conversation that is
 * still being read. It covers the 2,000-byte previews. An empty query matches every step.
 */
export function searchSteps(
  conversation: Conversation,
  { search, only }: Query,
  { signal, onProgress }: SearchOptions = {},
): Matches {
  const matches = new Matches(conversation);

  async function run(): Promise<void> {
    const isFound = search?.trim() ? await stepMatcher(conversation, search.trim()) : () => true;
    const isHit = (step: number) => isKept(conversation, step, only) && isFound(step);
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
