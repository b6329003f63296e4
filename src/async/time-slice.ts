/** How long work may hold the main thread before the host page gets a turn. */
export const SLICE_MS = 3;

/** Waits for the next task. Timers are throttled, and `scheduler.yield()` would starve the host's own timers. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      // An open port keeps Node alive.
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** Cuts long work into slices: `if (slice.over) await slice.next()`. */
export class TimeSlice {
  readonly #signal?: AbortSignal;
  #endMs = performance.now() + SLICE_MS;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  get over(): boolean {
    return performance.now() > this.#endMs;
  }

  /** Gives the host a turn and starts a new slice. Rejects with the signal's reason once it is aborted. */
  async next(): Promise<void> {
    await nextTask();
    this.#signal?.throwIfAborted();
    this.#endMs = performance.now() + SLICE_MS;
  }
}
