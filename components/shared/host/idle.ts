/** Stands in for `requestIdleCallback`, which Safari lacks. */
const IDLE_FALLBACK_MS = 200;

/** Runs work that is only a head start, once the page has nothing else to do. */
export function whenIdle(work: () => void): void {
  if ('requestIdleCallback' in globalThis) requestIdleCallback(work);
  else setTimeout(work, IDLE_FALLBACK_MS);
}
