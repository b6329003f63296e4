// Waiting, in Node and in the browser.

// Taken now, since some tests replace the page's own.
const { setTimeout } = globalThis;
const nowMs = performance.now.bind(performance);

/** For showing that nothing happens. Wait for what does happen with `until`, and pass seconds with `fakeClock`. */
export function pause(ms = 0) {
  if (ms >= 1000) throw new Error(`No test sleeps for a second or more, and this one asks for ${ms} ms.`);
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Waits until `condition` gives something truthy, and returns that.
 * @param what For the error: names the condition, or describes what was seen in its place.
 */
export async function until(
  condition: () => unknown,
  what: string | (() => string) = String(condition),
  { patienceMs = 30_000, intervalMs = 5 } = {},
): Promise<any> {
  const endMs = nowMs() + patienceMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (nowMs() > endMs) throw new Error(`Gave up waiting: ${typeof what === 'string' ? what : what()}`);
    await pause(intervalMs);
  }
}
