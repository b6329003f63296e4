/** Drawing more often than this while work is going on would only slow the work. */
const INTERVAL_MS = 100;

/** Tells listeners that work has moved on. */
export class Progress {
  readonly #listeners = new Set<() => void>();
  #timer?: ReturnType<typeof setTimeout>;

  /** @param turn Awaited before each listener, where their work together would stall the page. */
  constructor(readonly turn?: () => Promise<void>) {}

  listen(listener: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.#dropTimer();
    });
  }

  /** Listeners hear of it at most ten times a second. */
  report(): void {
    if (this.#listeners.size > 0) this.#timer ??= setTimeout(() => void this.reportNow(), INTERVAL_MS);
  }

  /** For the first results and the last. Resolves when every listener has heard. */
  async reportNow(): Promise<void> {
    this.#dropTimer();
    for (const listener of this.#listeners) {
      if (this.turn) await this.turn();
      if (this.#listeners.has(listener)) listener();
    }
  }

  #dropTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
