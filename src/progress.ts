/** Drawing more often than this while work is going on would only slow the work. */
const INTERVAL_MS = 100;

/** Tells listeners that work has moved on: at once the first time, then at most ten times a second. */
export class Progress {
  readonly #listeners = new Set<() => void>();
  #timer?: ReturnType<typeof setTimeout>;
  #isOwed = false;

  listen(listener: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.#rest();
    });
  }

  /** @param isUrgent For the first results and the last, which should not wait. */
  report(isUrgent = false): void {
    this.#isOwed = true;
    if (this.#timer && !isUrgent) return;
    this.#rest();
    if (this.#listeners.size === 0) return;
    this.#timer = setTimeout(() => (this.#isOwed ? this.report(true) : this.#rest()), INTERVAL_MS);
    for (const listener of this.#listeners) listener();
  }

  #rest(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isOwed = false;
  }
}
