import { BUILD_PACE } from '../../async/load-schedule.js';
import type { Delivery } from '../../oap/delivery.js';
import { WidgetError } from '../../widget-error.js';

const COSTLY_MS = 10_000;
const TIMEOUT_STATUSES = [503, 504];

/**
 * A build that timed out, or failed after a long time, would do so again and keep OAP as busy. So it is not retried,
 * and a refresh waits, unless the server itself says when to come back.
 */
export function withoutRetries(error: unknown, { status = 0, elapsedMs }: Delivery): unknown {
  if (!(error instanceof WidgetError) || error.recovery.retryAfterMs) return error;
  if (elapsedMs < COSTLY_MS && !TIMEOUT_STATUSES.includes(status)) return error;
  return new WidgetError(error.code, error.describe, { retryAfterMs: BUILD_PACE * elapsedMs });
}
