import { watchPrinting } from './printing.js';

const sizeListeners = new WeakMap<Element, () => void>();
let sizes: ResizeObserver | undefined;

function reportSizes(entries: ResizeObserverEntry[]): void {
  requestAnimationFrame(() => entries.forEach(({ target }) => sizeListeners.get(target)?.()));
}

/**
 * Calls `listener` at first, and after each change of `element`'s size, until `signal` aborts. It runs in an
 * animation frame: changing the page inside the observer would send "ResizeObserver loop" errors to the host.
 * Paper has its own width, which no observer reports, so printing calls it too.
 */
export function watchSize(element: Element, listener: () => void, signal: AbortSignal): void {
  sizes ??= new ResizeObserver(reportSizes);
  sizeListeners.set(element, listener);
  sizes.observe(element);
  watchPrinting('measure', listener, signal);
  signal.addEventListener('abort', () => {
    sizes?.unobserve(element);
    sizeListeners.delete(element);
  });
}
