/** Who wants a result, and how new it has to be. */
export interface Demand {
  /** Aborted when the asker has no more use for the result. Until then it is kept for others. */
  signal: AbortSignal;
  /** On `performance.now()`'s clock: work started before this is not reused. */
  notBeforeMs?: number;
}

/** How long a result may be reused after its last user left. Hosts such as Grafana recreate their HTML. */
export const LINGER_MS = 15_000;

export interface Task {
  done: Promise<unknown>;
}

interface Entry<T extends Task> {
  /** Weak, so that a result nobody uses costs no memory and needs no timer. */
  task: WeakRef<T>;
  controller: AbortController;
  startedMs: number;
  releasedMs: number;
  users: Set<{ task: T }>;
  isRunning: boolean;
}

const abortListeners = new WeakMap<AbortSignal, (() => void)[]>();

/** Adding a listener checks all that a signal has, and a long list asks thousands of questions with one signal. */
function onAbort(signal: AbortSignal, listener: () => void): void {
  const listeners = abortListeners.get(signal) ?? [];
  if (listeners.push(listener) > 1) return;
  abortListeners.set(signal, listeners);
  signal.addEventListener('abort', () => listeners.splice(0).forEach((each) => each()));
}

/** Runs equal work once for all who ask, and aborts it when the last of them leaves. Failures are not kept. */
export class SharedTasks<T extends Task> {
  readonly #entries = new Map<string, Entry<T>>();
  readonly #collected = new FinalizationRegistry<string>((key) => {
    if (!this.#entries.get(key)?.task.deref()) this.#entries.delete(key);
  });

  constructor(readonly maxAgeMs = Infinity) {}

  join(key: string, ask: Demand, start: (signal: AbortSignal) => T): T {
    ask.signal.throwIfAborted();
    const nowMs = performance.now();
    let entry = this.#entries.get(key);
    let task = entry?.task.deref();
    if (
      !entry ||
      !task ||
      entry.startedMs < (ask.notBeforeMs ?? nowMs - this.maxAgeMs) ||
      (entry.users.size === 0 && nowMs - entry.releasedMs > LINGER_MS)
    ) {
      const controller = new AbortController();
      task = start(controller.signal);
      entry = this.#add(key, task, controller);
    }
    this.#hold(key, entry, { task }, ask.signal);
    return task;
  }

  #add(key: string, task: T, controller: AbortController): Entry<T> {
    const startedMs = performance.now();
    const entry: Entry<T> = {
      task: new WeakRef(task),
      controller,
      startedMs,
      releasedMs: 0,
      users: new Set(),
      isRunning: true,
    };
    this.#entries.set(key, entry);
    this.#collected.register(task, key);
    void task.done.catch(() => this.#forget(key, entry)).then(() => (entry.isRunning = false));
    return entry;
  }

  #hold(key: string, entry: Entry<T>, user: { task: T }, signal: AbortSignal): void {
    entry.users.add(user);
    const release = () => {
      entry.users.delete(user);
      entry.releasedMs = performance.now();
      if (entry.users.size > 0 || !entry.isRunning) return;
      // An element that is moved or replaced leaves and comes back within one task.
      setTimeout(() => {
        if (entry.users.size > 0 || !entry.isRunning) return;
        this.#forget(key, entry);
        entry.controller.abort();
      });
    };
    onAbort(signal, release);
  }

  #forget(key: string, entry: Entry<T>): void {
    if (this.#entries.get(key) === entry) this.#entries.delete(key);
  }
}
