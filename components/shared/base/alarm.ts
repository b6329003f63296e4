interface Alarm {
  timer: ReturnType<typeof setTimeout>;
  listeners: Set<() => void>;
}

const alarms = new Map<number, Alarm>();

/**
 * Calls `listener` at an epoch time, or when the page is next visible after it. Listeners for the same time run
 * in one task, so their questions share a request. Returns a function that cancels.
 */
export function setAlarm(atMs: number, listener: () => void): () => void {
  const ring = () => {
    if (document.hidden) return;
    document.removeEventListener('visibilitychange', ring);
    listener();
  };
  const ringOrWait = () => {
    document.addEventListener('visibilitychange', ring);
    ring();
  };
  const alarm: Alarm = alarms.get(atMs) ?? {
    listeners: new Set(),
    timer: setTimeout(() => {
      alarms.delete(atMs);
      for (const listener of alarm.listeners) listener();
    }, atMs - Date.now()),
  };
  alarms.set(atMs, alarm);
  alarm.listeners.add(ringOrWait);

  return () => {
    document.removeEventListener('visibilitychange', ring);
    alarm.listeners.delete(ringOrWait);
    if (alarm.listeners.size > 0 || alarms.get(atMs) !== alarm) return;
    clearTimeout(alarm.timer);
    alarms.delete(atMs);
  };
}
