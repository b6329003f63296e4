import type { WidgetError } from './widget-error.js';

const MAX_RETRIES = 3;
const FIRST_RETRY_MS = 2000;
const MAX_BACKOFF_MS = 300_000;
/** Timers overflow a little past 24 days. */
const MAX_WAIT_MS = 7 * 86_400_000;
const RETRY_GRID_MS = 250;

export interface Attempts {
  refreshMs?: number;
  /** The last load's failure, and how many have failed in a row. */
  failure?: WidgetError;
  failures: number;
}

/**
 * When to load again unasked, in epoch milliseconds, if ever. Times fall on a grid, so that the widgets of a
 * page ask at the same moment and share one request.
 */
export function nextLoadMs({ refreshMs, failure, failures }: Attempts, nowMs: number): number | undefined {
  const after = (waitMs: number, gridMs: number) => (Math.floor((nowMs + waitMs) / gridMs) + 1) * gridMs;
  if (!failure) return refreshMs && after(0, refreshMs);

  const { transient, retryAfterMs = 0 } = failure.recovery;
  const askedMs = Math.min(retryAfterMs, MAX_WAIT_MS);
  if (transient && failures <= MAX_RETRIES) {
    return after(Math.max(askedMs, FIRST_RETRY_MS * 2 ** (failures - 1)), RETRY_GRID_MS);
  }
  return refreshMs && after(Math.max(askedMs, Math.min(refreshMs * (2 ** failures - 1), MAX_BACKOFF_MS)), refreshMs);
}
