import type { WidgetError } from '../widget-error.js';

/** After a document was built, or failed to be, OAP is left alone for this many times as long as that took. */
export const BUILD_PACE = 10;

const QUICK_RETRIES = 3;
const FIRST_RETRY_MS = 2000;
/** How often to retry a temporary failure when `refresh` is not set. */
const RETRY_INTERVAL_MS = 10_000;
/** The longest pause between retries, so that a widget recovers within 30 seconds of its server. */
const MAX_GAP_MS = 25_000;
/** Timers overflow a little past 24 days. */
const MAX_WAIT_MS = 7 * 86_400_000;
const RETRY_GRID_MS = 250;
/** Less than the time for which the gateway shares an answer, so that viewers of one page still cost one request. */
const MAX_JITTER_MS = 3000;

export interface Attempts {
  refreshMs?: number;
  /** The last load's failure, and how many have failed in a row. */
  failure?: WidgetError;
  failures: number;
  /** The browser has just found the network again. */
  isBackOnline?: boolean;
  /** From 0 to 1, and one for the whole page. It shifts the grid, so that tabs do not all ask on the same tick. */
  jitter?: number;
}

/**
 * When the next refresh or retry is due, in epoch milliseconds, if ever. Times are rounded up to a grid, so that the
 * widgets of a page ask at the same moment and share one request.
 */
export function nextLoadMs(
  { refreshMs, failure, failures, isBackOnline, jitter = 0 }: Attempts,
  nowMs: number,
): number | undefined {
  const after = (waitMs: number, gridMs: number) => {
    const shiftMs = Math.floor(jitter * Math.min(gridMs, MAX_JITTER_MS));
    return (Math.floor((nowMs + waitMs - shiftMs) / gridMs) + 1) * gridMs + shiftMs;
  };
  if (!failure) return refreshMs && after(0, refreshMs);

  const { transient, isCostly, retryAfterMs = 0 } = failure.recovery;
  const askedMs = Math.min(retryAfterMs, MAX_WAIT_MS);
  if (isBackOnline) return after(askedMs, RETRY_GRID_MS);
  if (transient && failures <= QUICK_RETRIES) {
    return after(Math.max(askedMs, FIRST_RETRY_MS * 2 ** (failures - 1)), RETRY_GRID_MS);
  }
  const intervalMs = refreshMs ?? (transient && !isCostly ? RETRY_INTERVAL_MS : undefined);
  if (!intervalMs) return undefined;
  // Rounding up to the grid can add one more interval, so leave room for it.
  const backOffMs = Math.min(intervalMs * (2 ** failures - 1), MAX_GAP_MS - intervalMs);
  return after(Math.max(askedMs, backOffMs), intervalMs);
}
