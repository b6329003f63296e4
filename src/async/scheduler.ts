// Keeps the host page responsive. The widgets share one thread with it, so they never hold that thread for long:
// - One long job, such as a search, is cut into short pieces with `TimeSlice`.
// - Many jobs that become ready together, such as widgets drawing one answer, wait in one queue
//   (`queueHeavyWork`, `queueLightWork`), so that they do not add up to a stall.
// Both pause with `nextTask`, which lets the page handle input, run its timers and paint.

/** How long a job may run before it pauses. */
export const SLICE_MS = 3;
/** About a screenful of charts. Smaller batches would be slower, since each costs a layout and a frame. */
const LIGHT_JOBS_PER_BATCH = 12;
/** Stands in for the animation frame that a hidden tab or iframe never gets. */
const FRAME_TIMEOUT_MS = 100;

/** Resolves in a new task. `setTimeout` would be throttled, and `scheduler.yield()` would starve the host's timers. */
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

/** Resolves before the next paint, or soon if nothing is being painted. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      resolve();
    };
    const frame = requestAnimationFrame(finish);
    const timer = setTimeout(finish, FRAME_TIMEOUT_MS);
  });
}

/** Resolves once the next frame has been painted. A hidden page paints none, so there it waits for one task only. */
export function afterPaint(): Promise<void> {
  return document.hidden ? nextTask() : nextFrame().then(nextTask);
}

/** Cuts a long job into slices. In its loop, write `if (slice.over) await slice.next()`. */
export class TimeSlice {
  readonly #signal?: AbortSignal;
  #endMs = performance.now() + SLICE_MS;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  get over(): boolean {
    return performance.now() > this.#endMs;
  }

  /** Pauses, then starts a new slice. Rejects with the signal's reason once it is aborted. */
  async next(): Promise<void> {
    await nextTask();
    this.#signal?.throwIfAborted();
    this.#endMs = performance.now() + SLICE_MS;
  }
}

let queueEnd = Promise.resolve();
/** The batch of light jobs that is still waiting in the queue. */
let openBatch: { start: Promise<void>; room: number } | undefined;

/** Await this before a heavy job, such as drawing a conversation. The job gets a task to itself. */
export function queueHeavyWork(): Promise<void> {
  const start = queueEnd.then(nextTask);
  // The empty task after the job lets the timers that came due during it run before the next job.
  queueEnd = start.then(nextTask);
  return start;
}

/** Await this before a light job, such as drawing a chart. Jobs that wait at the same time share a task. */
export function queueLightWork(): Promise<void> {
  if (!openBatch?.room) {
    const batch = (openBatch = { start: queueHeavyWork(), room: LIGHT_JOBS_PER_BATCH });
    void batch.start.then(() => (batch.room = 0));
  }
  openBatch.room--;
  return openBatch.start;
}
