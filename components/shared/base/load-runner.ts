import { nextLoadMs } from '../../../src/async/load-schedule.js';
import type { Demand } from '../../../src/async/shared-tasks.js';
import { toWidgetError, type WidgetError } from '../../../src/widget-error.js';
import { setAlarm } from './alarm.js';

/** One load. Pass it to each OAP query. The next load aborts its signal, and so does leaving the page. */
export interface Run<Result> extends Demand {
  /** `inputs`: the first for these inputs. `reload`: the host or the reader asked. `refresh`: a timer did. */
  reason: 'inputs' | 'reload' | 'refresh';
  /** What is on screen from an earlier load with the same inputs. */
  previous?: Result;
  /** Shows a result that is still growing. It stays on screen if the load then fails. */
  showPartial: (result: Result) => void;
}

export type Phase = 'idle' | 'loading' | 'streaming' | 'loaded' | 'error';

const PAGE_JITTER = Math.random();

/** Runs loads one at a time: drops late answers, keeps good data through failures, refreshes and retries. */
export class LoadRunner<Result> {
  phase: Phase = 'idle';
  result?: Result;
  /** `result` came from the widget that this one replaced, and is shown only until the first load ends. */
  isStandIn = false;
  failure?: WidgetError;
  /** When the whole of `result` arrived, in epoch milliseconds. */
  loadedMs?: number;
  /** When the next refresh or retry starts, in epoch milliseconds. Undefined if none will, and while one runs. */
  nextLoadMs?: number;
  #failures = 0;
  #refreshMs?: number;
  #run?: AbortController;
  #isRunning = false;
  #cancelAlarm?: () => void;

  constructor(
    readonly load: (run: Run<Result>) => Promise<Result | undefined>,
    readonly onChange: () => void,
  ) {}

  refreshEvery(refreshMs: number | undefined): void {
    if (refreshMs === this.#refreshMs) return;
    this.#refreshMs = refreshMs;
    if (!this.#isRunning) this.#schedule();
  }

  /** Drops everything that was loaded for other inputs. */
  reset(standIn?: Result): void {
    this.stop();
    this.#show('loading', standIn, undefined);
    this.isStandIn = standIn !== undefined;
    this.#failures = 0;
  }

  stop(): void {
    this.#run?.abort();
    this.#run = undefined;
    this.#isRunning = false;
    this.#cancelAlarm?.();
    this.nextLoadMs = undefined;
  }

  async start(reason: Run<Result>['reason']): Promise<void> {
    this.stop();
    const signal = this.#newRun();
    const notBeforeMs = reason === 'inputs' ? undefined : performance.now();
    this.#isRunning = true;
    if (reason === 'reload') {
      this.phase = 'loading';
      this.failure = undefined;
      this.#failures = 0;
      this.onChange();
    } else if (this.failure) this.onChange();
    const showPartial = (partial: Result) => {
      // A late report of progress must not cover the failure that ended it.
      if (signal.aborted || !this.#isRunning) return;
      this.#show('streaming', partial, undefined);
      this.onChange();
    };
    try {
      // Widgets that reload together must all set `notBeforeMs` before any of them asks, or they could not share answers.
      await Promise.resolve();
      signal.throwIfAborted();
      const previous = this.isStandIn ? undefined : this.result;
      const result = await this.load({
        signal,
        notBeforeMs,
        isReload: reason === 'reload',
        reason,
        previous,
        showPartial,
      });
      if (signal.aborted) return;
      this.#show(result === undefined ? 'idle' : 'loaded', result, Date.now());
      this.#failures = 0;
    } catch (error) {
      if (signal.aborted) return;
      if (this.isStandIn) this.#show('error', undefined, undefined);
      this.phase = 'error';
      this.failure = toWidgetError(error);
      this.#failures++;
    }
    this.#isRunning = false;
    this.#schedule();
    this.onChange();
  }

  /** Drops a result that could not be drawn. Refreshing goes on, since the next result may draw well. */
  crash(error: unknown): void {
    const isStopped = !this.#run;
    this.reset();
    this.phase = 'error';
    this.failure = toWidgetError(error);
    if (!isStopped) this.#newRun();
    this.#schedule();
    this.onChange();
  }

  #newRun(): AbortSignal {
    const { signal } = (this.#run = new AbortController());
    const retrySoon = () => {
      if (!this.failure || this.failure.recovery.retryAfterMs) return;
      this.#schedule({ isBackOnline: true });
    };
    addEventListener('online', retrySoon, { signal });
    return signal;
  }

  #show(phase: Phase, result: Result | undefined, loadedMs: number | undefined): void {
    this.phase = phase;
    this.result = result;
    this.isStandIn = false;
    this.loadedMs = loadedMs;
    this.failure = undefined;
  }

  #schedule({ isBackOnline = false } = {}): void {
    this.#cancelAlarm?.();
    if (!this.#run || this.phase === 'idle') return;
    const attempts = { refreshMs: this.#refreshMs, failure: this.failure, failures: this.#failures, isBackOnline };
    const atMs = (this.nextLoadMs = nextLoadMs({ ...attempts, jitter: PAGE_JITTER }, Date.now()));
    if (atMs) this.#cancelAlarm = setAlarm(atMs, () => void this.start('refresh'));
  }
}
