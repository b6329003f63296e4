import { Refused } from '../access/refusal.js';

/** `reader`: someone is waiting to see it. `background`: it goes after all of those, and never takes the last place. */
export type Priority = 'reader' | 'background';

export interface Job {
  /** May be raised while the job waits. */
  priority: Priority;
  signal: AbortSignal;
}

/** Lets a few jobs run at once, and a bounded number wait. */
export class Queue {
  readonly #running = new Set<Job>();
  readonly #waiting = new Map<Job, () => void>();

  /** @param maxWaiting For each priority, so that background work never costs a reader a place. */
  constructor(
    readonly maxRunning: number,
    readonly maxWaiting: number,
  ) {}

  isWaiting(job: Job): boolean {
    return this.#waiting.has(job);
  }

  /** Resolves at the job's turn, after which `leave` is due. Throws at once if the queue is full. */
  enter(job: Job): Promise<void> {
    if ([...this.#waiting.keys()].filter(({ priority }) => priority === job.priority).length >= this.maxWaiting)
      throw new Refused('busy', 'Too many conversations are waiting for OAP. Try again in a moment.', 429);
    return new Promise((resolve, reject) => {
      this.#waiting.set(job, resolve);
      job.signal.addEventListener('abort', () => this.#waiting.delete(job) && reject(job.signal.reason as Error));
      this.advance();
    });
  }

  leave(job: Job): void {
    this.#running.delete(job);
    this.advance();
  }

  /** Starts the jobs that can start. Call it after raising a priority. */
  advance(): void {
    for (const priority of ['reader', 'background']) {
      const places = priority === 'reader' ? this.maxRunning : Math.max(1, this.maxRunning - 1);
      for (const [job, start] of this.#waiting) {
        if (job.priority !== priority || this.#running.size >= places) continue;
        this.#waiting.delete(job);
        this.#running.add(job);
        start();
      }
    }
  }
}
