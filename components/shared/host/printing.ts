// The browser prints without another animation frame, and after a script's `print()` without even a microtask. So
// everything that should be on paper must be drawn before the listeners here return.

/** The `measure` listeners run first: they request the updates that the `draw` listeners then carry out. */
const listeners = { measure: new Set<() => void>(), draw: new Set<() => void>() };
let watching: AbortController | undefined;
let printing = false;

/** While this is true, draw at once, and off screen too. */
export const isPrinting = () => printing;

function setPrinting(isOn: boolean): void {
  printing = isOn;
  for (const listener of [...listeners.measure, ...listeners.draw]) listener();
}

function startWatching(): AbortController {
  const stop = new AbortController();
  addEventListener('beforeprint', () => setPrinting(true), stop);
  // Only by now does the page have the paper's width.
  matchMedia('print').addEventListener('change', ({ matches }) => setPrinting(matches), stop);
  addEventListener('afterprint', () => setPrinting(false), stop);
  return stop;
}

/** Calls `listener` before printing, once the page is laid out for paper, and afterwards, until `signal` aborts. */
export function watchPrinting(phase: keyof typeof listeners, listener: () => void, signal: AbortSignal): void {
  watching ??= startWatching();
  listeners[phase].add(listener);
  signal.addEventListener('abort', () => {
    listeners[phase].delete(listener);
    if (listeners.measure.size + listeners.draw.size > 0) return;
    watching?.abort();
    watching = undefined;
    printing = false;
  });
}
