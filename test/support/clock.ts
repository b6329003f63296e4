/**
 * Lets a page's time jump. Time also passes as usual, and `skip(ms)` runs the timers that fall due on the way.
 * It uses nothing outside itself, so that `addClock` can send it to a page.
 */
export function fakeClock() {
  const { setTimeout, clearTimeout, setInterval, clearInterval } = window;
  const [realDateMs, realPageMs] = [Date.now, performance.now.bind(performance)];
  const timers = new Map<number, { dueMs: number; run: () => void; realId: number }>();
  let skippedMs = 0;
  // Negative, so that no id is also that of a real timer.
  let lastId = 0;

  const cancel = (id) => {
    clearTimeout(timers.get(id)?.realId ?? id);
    timers.delete(id);
  };
  const schedule = (id, callback, delayMs = 0, repeats = false) => {
    const run = () => {
      cancel(id);
      if (repeats) schedule(id, callback, delayMs, true);
      callback();
    };
    timers.set(id, { dueMs: Date.now() + delayMs, run, realId: setTimeout(run, delayMs) });
    return id;
  };
  const moveTo = (atMs) => (skippedMs += Math.max(0, atMs - Date.now()));

  Date.now = () => realDateMs() + skippedMs;
  performance.now = () => realPageMs() + skippedMs;
  Object.assign(window, {
    setTimeout: (callback, delayMs) => schedule(--lastId, callback, delayMs),
    setInterval: (callback, delayMs) => schedule(--lastId, callback, delayMs, true),
    clearTimeout: cancel,
    clearInterval: cancel,
  });

  return {
    async skip(ms: number) {
      const endMs = Date.now() + ms;
      for (;;) {
        await new Promise((resolve) => setTimeout(resolve));
        const [next] = [...timers.values()].filter(({ dueMs }) => dueMs <= endMs).sort((a, b) => a.dueMs - b.dueMs);
        moveTo(next?.dueMs ?? endMs);
        if (!next) return;
        next.run();
      }
    },
    /** Timers that are still set never run. */
    restore() {
      for (const id of [...timers.keys()]) cancel(id);
      Object.assign(window, { setTimeout, clearTimeout, setInterval, clearInterval });
      Date.now = realDateMs;
      delete performance.now;
    },
  };
}

/** In a browser test: runs `test(clock)` on a fake clock. */
export const withClock = (test: (clock: ReturnType<typeof fakeClock>) => unknown) => async () => {
  const clock = fakeClock();
  try {
    await test(clock);
  } finally {
    clock.restore();
  }
};

/** In a Node test: puts a Puppeteer page on a fake clock. Timers that the page has already set stay real. */
export async function addClock(page) {
  // The TypeScript loader wraps named functions in calls to `__name`.
  const clock = await page.evaluateHandle(`((__name) => (${fakeClock})())((value) => value)`);
  return { skip: (ms: number) => clock.evaluate((clock, ms) => clock.skip(ms), ms) };
}
