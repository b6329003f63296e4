/** Calls `listener` when a canvas goes out of date: on a new screen density, or a change of forced colours. */
export function watchDisplay(listener: () => void, signal: AbortSignal): void {
  const watchDensity = () => {
    const changed = () => (watchDensity(), listener());
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, { signal, once: true });
  };
  watchDensity();
  matchMedia('(forced-colors: active)').addEventListener('change', listener, { signal });
}
