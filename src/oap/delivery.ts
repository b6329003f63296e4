import { BUILD_PACE } from '../async/load-schedule.js';
import { retryAfterMs } from './errors.js';

/** A build this quick needs no pause after it, since no refresh comes within a second. */
const QUICK_BUILD_MS = 100;

/** How one request for a document is going, and how soon OAP may be asked for it again. */
export class Delivery {
  /** The gateway says that other conversations are being built first. */
  isQueued = false;
  /** The gateway sent a document that it had kept, and knows of a newer round. */
  isBehind = false;
  status?: number;
  /** On `performance.now()`'s clock. */
  nextBuildMs = 0;
  #startMs = performance.now();

  /** How long OAP has been at work. Time in the gateway's queue does not count. */
  get elapsedMs(): number {
    return this.isQueued ? 0 : performance.now() - this.#startMs;
  }

  noteQueue(isQueued: boolean): void {
    if (this.isQueued) this.#startMs = performance.now();
    this.isQueued = isQueued;
  }

  noteReply({ status, headers }: Response): void {
    this.noteQueue(false);
    const behindForMs = retryAfterMs(headers) ?? 0;
    const pauseMs = this.elapsedMs > QUICK_BUILD_MS ? BUILD_PACE * this.elapsedMs : 0;
    this.status = status;
    this.isBehind = behindForMs > 0;
    this.nextBuildMs = performance.now() + Math.max(pauseMs, behindForMs);
  }
}
