import { WidgetError } from '../widget-error.js';

/**
 * Asks with a margin of one unit around a range, then of two if OAP refuses that: it takes no time in the hour that
 * daylight saving skips, and one more hour moves both ends clear of it.
 */
export function withMargin<T>(ask: (units: number) => Promise<T>): Promise<T> {
  return ask(1).catch((error: unknown) => {
    if (error instanceof WidgetError && error.code === 'bad-duration') return ask(2);
    throw error;
  });
}
