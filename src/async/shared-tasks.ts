/** Who wants a result, and how new it has to be. */
export interface Demand {
  /** Aborted when the caller has no more use for the result. Until then it is kept for others. */
  signal: AbortSignal;
  /** On `performance.now()`'s clock: work started before this is not reused. */
  notBeforeMs?: number;
  /** The host or the reader asked to reload, so what the gateway or the browser has kept will not do either. */
  isReload?: boolean;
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
  /** Each user holds the task strongly, which keeps it alive. */
  users: Set<{ task: T }>;
  isRunning: boolean;
}

const abortListeners = new WeakMap<AbortSignal, (() => void)[]>();

/** One real listener per signal. `addEventListener` slows down with each one, and a long list would add thousands. */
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

  /** Returns the task that runs or ran under `key` if it is recent enough, and otherwise calls `start`. */
  join(key: string, demand: Demand, start: (signal: AbortSignal) => T): T {
    demand.signal.throwIfAborted();
    const nowMs = performance.now();
    let entry = this.#entries.get(key);
    let task = entry?.task.deref();
    if (
      !entry ||
      !task ||
      entry.startedMs < (demand.notBeforeMs ?? nowMs - this.maxAgeMs) ||
      (entry.users.size === 0 && nowMs - entry.releasedMs > LINGER_MS)
    ) {
      const controller = new AbortController();
      task = start(controller.signal);
      entry = this.#add(key, task, controller);
    }
    this.#hold(key, entry, { task }, demand.signal);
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
      // Wait before aborting: an element that is moved or replaced leaves and joins again straight away.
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
