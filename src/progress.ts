/** Drawing more often than this while work is going on would only slow the work. */
const INTERVAL_MS = 100;

/** Tells listeners that work has moved on: at most ten times a second, unless it is urgent. */
export class Progress {
  /** Each listener, with its timer while it is owed a call. */
  readonly #listeners = new Map<() => void, ReturnType<typeof setTimeout> | undefined>();

  /** @param staggerMs Between one listener and the next, so that their drawing does not add up to one long task. */
  constructor(readonly staggerMs = 0) {}

  listen(listener: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#listeners.set(listener, undefined);
    signal.addEventListener('abort', () => {
      clearTimeout(this.#listeners.get(listener));
      this.#listeners.delete(listener);
    });
  }

  /** @param isUrgent For the first results and the last, which the first listener then hears of at once. */
  report(isUrgent = false): void {
    let waitMs = isUrgent ? 0 : INTERVAL_MS;
    for (const [listener, timer] of this.#listeners) {
      if (isUrgent || timer === undefined) {
        clearTimeout(timer);
        if (waitMs === 0) this.#call(listener);
        else
          this.#listeners.set(
            listener,
            setTimeout(() => this.#call(listener), waitMs),
          );
      }
      waitMs += this.staggerMs;
    }
  }

  #call(listener: () => void): void {
    this.#listeners.set(listener, undefined);
    listener();
  }
}
