/** Painting starts this far ahead of scrolling. */
const MARGIN_CSS_PX = 200;

/** Forces layout, so call it in an animation frame. */
export function isOnScreen(element: Element): boolean {
  const { top, right, bottom, left, width, height } = element.getBoundingClientRect();
  const isNear = (start: number, end: number, extent: number) => end > -MARGIN_CSS_PX && start < extent + MARGIN_CSS_PX;
  return width > 0 && height > 0 && isNear(top, bottom, innerHeight) && isNear(left, right, innerWidth);
}

const visibilityListeners = new WeakMap<Element, (isOnScreen: boolean) => void>();
let visibility: IntersectionObserver | undefined;

// The observers' callbacks are top-level functions. A closure would keep the first watched element in memory for good.
function reportVisibility(entries: IntersectionObserverEntry[]): void {
  for (const { target, isIntersecting } of entries) visibilityListeners.get(target)?.(isIntersecting);
}

export function watchVisibility(element: Element, listener: (isOnScreen: boolean) => void, signal: AbortSignal): void {
  visibility ??= new IntersectionObserver(reportVisibility, { rootMargin: `${MARGIN_CSS_PX}px` });
  visibilityListeners.set(element, listener);
  visibility.observe(element);
  signal.addEventListener('abort', () => {
    visibility?.unobserve(element);
    visibilityListeners.delete(element);
  });
}
