const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 400;

/**
 * Tells listeners that a long job has more results. This alone decides how often widgets redraw during a download or
 * a search. Each redraw slows the job, and costs more as the results grow, so the pauses between them grow too.
 */
export class Progress {
  readonly #listeners = new Set<() => void>();
  #pauseMs = FIRST_PAUSE_MS;
  #timer?: ReturnType<typeof setTimeout>;

  /** @param queue Where each listener waits to be called: `queueHeavyWork` or `queueLightWork`. */
  constructor(readonly queue: () => Promise<void>) {}

  listen(listener: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.#cancelTimer();
    });
  }

  /** Call it as often as you like. Listeners are told once, after a pause. */
  report(): void {
    if (this.#listeners.size === 0 || this.#timer !== undefined) return;
    this.#timer = setTimeout(() => void this.reportNow(), this.#pauseMs);
    this.#pauseMs = Math.min(this.#pauseMs * 2, LONGEST_PAUSE_MS);
  }

  /** Skips the pause, for the first results and the last. Resolves when every listener has been told. */
  async reportNow(): Promise<void> {
    this.#cancelTimer();
    await Promise.all(
      [...this.#listeners].map(async (listener) => {
        await this.queue();
        if (this.#listeners.has(listener)) listener();
      }),
    );
  }

  #cancelTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
