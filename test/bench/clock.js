// Timing inside the page. A thing counts as done when the frame that shows it has been painted.

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

// A resize observer is the last script of a frame, after all animation callbacks, so it sees what will be painted.
const probe = document.documentElement.appendChild(document.createElement('div'));
probe.style.cssText = 'position: fixed; top: 0; width: 1px; height: 1px; contain: strict';
const waiting = [];
let probeWidthPx = 1;
new ResizeObserver(() => waiting.splice(0).forEach((resolve) => resolve())).observe(probe);

function endOfFrame() {
  probe.style.width = `${(probeWidthPx = (probeWidthPx % 100) + 1)}px`;
  return new Promise((resolve) => waiting.push(resolve));
}

/** The time just after the first painted frame in which `isShown` holds. */
export async function painted(isShown = () => true) {
  for (const giveUpMs = performance.now() + 120_000; performance.now() < giveUpMs;) {
    await endOfFrame();
    const wasShown = isShown();
    // Ahead of the tasks that wait behind the frame, which are no part of it.
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    if (wasShown) return performance.now();
  }
  throw new Error(`Never shown: ${isShown}`);
}

/** Resolves when a widget next becomes ready, and rejects if it fails or has nothing to show. */
export function ready(widget) {
  return new Promise((resolve, reject) =>
    widget.addEventListener('oap-status', ({ detail: { status, error } }) => {
      if (status === 'ready') resolve();
      else if (status === 'error' || status === 'empty') reject(new Error(error?.message ?? status));
    }),
  );
}

/** Runs `work(startMs)`, and adds its time and the longest gap between the ticks of a 4 ms timer to what it returns. */
export async function timed(work) {
  await pause(50);
  return timedSince(performance.now(), work);
}

/** The same, for work that began at `startMs`. */
export async function timedSince(startMs, work) {
  let [tickMs, stallMs] = [performance.now(), 0];
  const ticker = setInterval(() => {
    stallMs = Math.max(stallMs, performance.now() - tickMs);
    tickMs = performance.now();
  }, 4);
  const figures = await work(startMs);
  const ms = performance.now() - startMs;
  await pause(20);
  clearInterval(ticker);
  return { ...(typeof figures === 'object' && figures), ms, stallMs };
}

/** Calls `act(frame)` before each of `count` frames, and gives the gaps between those frames. */
export async function frameGapsMs(count, act) {
  const gapsMs = [];
  let lastMs = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < count; frame++) {
    await nextTask();
    act(frame);
    const frameMs = await new Promise(requestAnimationFrame);
    gapsMs.push(frameMs - lastMs);
    lastMs = frameMs;
  }
  return gapsMs;
}
