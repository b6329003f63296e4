import { failedQuery, notOap, rejectedQuery } from './errors.js';
import type { Reply } from './graphql.js';
import { aliasOf, complexityOf, type Question } from './question.js';

const GATHER_MS = 3;
const MAX_IN_FLIGHT = 4;
/** OAP's default. A server with a lower one says so, and is believed. */
const DEFAULT_MAX_COMPLEXITY = 3000;

interface Waiting {
  question: Question;
  signal: AbortSignal;
  lane: string;
  /** Aborts the request that last carried the question, unless another question still needs it. */
  leaveRequest?(): void;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/** Gathers questions into few requests, and keeps one question's failure from the others. */
export class Batcher {
  #queue: Waiting[] = [];
  #isGathering = false;
  #inFlight = 0;
  #maxComplexity = DEFAULT_MAX_COMPLEXITY;

  constructor(readonly post: (questions: Question[], signal: AbortSignal) => Promise<Reply>) {}

  /** @param lane Questions share a request only with others in the same lane. */
  ask(question: Question, signal: AbortSignal, lane = ''): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const waiting: Waiting = { question, signal, lane, resolve, reject };
      this.#queue.push(waiting);
      signal.addEventListener('abort', () => {
        reject(signal.reason as Error);
        waiting.leaveRequest?.();
      });
      if (this.#isGathering) return;
      this.#isGathering = true;
      setTimeout(() => {
        this.#isGathering = false;
        this.drain();
      }, GATHER_MS);
    });
  }

  /** Sends what is waiting, without gathering more. */
  drain(): void {
    this.#queue = this.#queue.filter(({ signal }) => !signal.aborted);
    while (this.#queue.length > 0 && this.#inFlight < MAX_IN_FLIGHT) {
      const batch = this.#takeBatch();
      this.#inFlight++;
      void this.#send(batch)
        .catch((error: unknown) => batch.forEach((waiting) => waiting.reject(error)))
        .then(() => {
          this.#inFlight--;
          if (!this.#isGathering) this.drain();
        });
    }
  }

  #takeBatch(): Waiting[] {
    const [first, ...others] = this.#queue;
    const batch = [first];
    let complexity = complexityOf(first.question);
    this.#queue = others.filter((waiting) => {
      if (waiting.lane !== first.lane || complexity > this.#maxComplexity) return true;
      complexity += complexityOf(waiting.question);
      if (complexity > this.#maxComplexity) return true;
      batch.push(waiting);
      return false;
    });
    return batch;
  }

  async #send(batch: Waiting[]): Promise<void> {
    const request = new AbortController();
    const leaveRequest = () => batch.every(({ signal }) => signal.aborted) && request.abort();
    for (const waiting of batch) waiting.leaveRequest = leaveRequest;
    const { data, errors = [] } = await this.post(
      batch.map(({ question }) => question),
      request.signal,
    );

    const failures = new Map<unknown, string>();
    for (const { message = '', path } of errors) {
      const limit = Number(/complexity exceeded \d+ > (\d+)/.exec(message)?.[1]);
      if (limit < this.#maxComplexity) this.#maxComplexity = limit;
      if (batch.length > 1 && batch.reduce((sum, { question }) => sum + complexityOf(question), 0) > limit) {
        this.#queue.unshift(...batch);
        return;
      }
      failures.set(path?.[0] ?? /fetching data \(\/(\w+)/.exec(message)?.[1], message);
    }
    if (!data && !batch.some((_, index) => failures.has(aliasOf(index)))) {
      throw errors.length > 0 ? rejectedQuery() : notOap();
    }

    batch.forEach((waiting, index) => {
      const failure = failures.get(aliasOf(index));
      if (failure !== undefined) waiting.reject(failedQuery(failure));
      // One failing non-null field nulls every alias, so the innocent ones go again.
      else if (!data) this.#queue.push(waiting);
      else if (data[aliasOf(index)] === undefined) waiting.reject(notOap());
      else waiting.resolve(data[aliasOf(index)]);
    });
  }
}
