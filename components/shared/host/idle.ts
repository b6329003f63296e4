/** Stands in for `requestIdleCallback`, which Safari lacks. */
const IDLE_FALLBACK_MS = 200;
/** A busy or hidden page may never be idle. */
const LONGEST_WAIT_MS = 1000;

/** Runs work that can wait, once the page has nothing else to do. */
export function whenIdle(work: () => void): void {
  if ('requestIdleCallback' in globalThis) requestIdleCallback(() => work(), { timeout: LONGEST_WAIT_MS });
  else setTimeout(work, IDLE_FALLBACK_MS);
}
