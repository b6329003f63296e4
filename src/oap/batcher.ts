import { failedQuery, notOap, rejectedQuery } from './errors.js';
import type { Reply } from './graphql.js';
import { aliasOf, complexityOf, type Question } from './question.js';

const GATHER_MS = 3;
const MAX_IN_FLIGHT = 4;
/** OAP's default. A server with a lower limit names it in an error, and that one is used from then on. */
const DEFAULT_MAX_COMPLEXITY = 3000;

interface PendingQuestion {
  question: Question;
  signal: AbortSignal;
  batchKey: string;
  isReload: boolean;
  /** Aborts the request that last carried the question, unless another question still needs it. */
  leaveRequest?(): void;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/** Gathers questions into few requests, and keeps one question's failure from the others. */
export class Batcher {
  #queue: PendingQuestion[] = [];
  #isGathering = false;
  #inFlight = 0;
  #maxComplexity = DEFAULT_MAX_COMPLEXITY;

  constructor(readonly post: (questions: Question[], signal: AbortSignal, isReload: boolean) => Promise<Reply>) {}

  /** @param batchKey Only questions with the same key share a request. */
  ask(question: Question, signal: AbortSignal, batchKey = '', isReload = false): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const pending: PendingQuestion = { question, signal, batchKey, isReload, resolve, reject };
      this.#queue.push(pending);
      signal.addEventListener('abort', () => {
        reject(signal.reason as Error);
        pending.leaveRequest?.();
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
        .catch((error: unknown) => batch.forEach((pending) => pending.reject(error)))
        .then(() => {
          this.#inFlight--;
          if (!this.#isGathering) this.drain();
        });
    }
  }

  #takeBatch(): PendingQuestion[] {
    const [first, ...others] = this.#queue;
    const batch = [first];
    let complexity = complexityOf(first.question);
    this.#queue = others.filter((pending) => {
      if (pending.batchKey !== first.batchKey || complexity > this.#maxComplexity) return true;
      complexity += complexityOf(pending.question);
      if (complexity > this.#maxComplexity) return true;
      batch.push(pending);
      return false;
    });
    return batch;
  }

  async #send(batch: PendingQuestion[]): Promise<void> {
    const request = new AbortController();
    const leaveRequest = () => batch.every(({ signal }) => signal.aborted) && request.abort();
    for (const pending of batch) pending.leaveRequest = leaveRequest;
    const { data, errors = [] } = await this.post(
      batch.map(({ question }) => question),
      request.signal,
      batch.some(({ isReload }) => isReload),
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

    batch.forEach((pending, index) => {
      const failure = failures.get(aliasOf(index));
      if (failure !== undefined) pending.reject(failedQuery(failure));
      // In GraphQL one failing non-null field makes all of `data` null, so the other questions are sent again.
      else if (!data) this.#queue.push(pending);
      else if (data[aliasOf(index)] === undefined) pending.reject(notOap());
      else pending.resolve(data[aliasOf(index)]);
    });
  }
}
