/** A hidden tab or frame gets no animation frames at all. */
const FRAME_TIMEOUT_MS = 100;

/** Resolves before the next paint, or soon if nothing is being painted. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      resolve();
    };
    const frame = requestAnimationFrame(finish);
    const timer = setTimeout(finish, FRAME_TIMEOUT_MS);
  });
}
