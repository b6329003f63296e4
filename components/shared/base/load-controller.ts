import type { ReactiveController } from 'lit';
import { queueLightWork } from '../../../src/async/scheduler.js';
import { INPUT_ATTRIBUTES, type InputName } from '../../../src/inputs/names.js';
import { normalizeEndpoint, parseName, parseRefreshMs } from '../../../src/inputs/parse.js';
import { toWidgetError, type WidgetError } from '../../../src/widget-error.js';
import type { Surroundings } from '../host/surroundings.js';
import type { ErrorInfo, Status } from './events.js';
import { offerResult, takeResult, type Likeness } from './handover.js';
import type { InputsElement } from './inputs-element.js';
import { LoadRunner, type Run } from './load-runner.js';
import { checkSettings, unlessInvalid } from './settings.js';
import type { Loader, StatusController } from './status-controller.js';

export type { Run };

export type LoadHost = InputsElement & { surroundings: Surroundings; statusController: StatusController };

export interface LoadOptions<Result> {
  /** The shared inputs that `load` depends on, beside `endpoint` and `fetch`. A change to one loads anew. */
  reads(): readonly InputName[];
  /** The values of the element's own attributes that `load` depends on. */
  ownInputs?(): unknown[];
  /** Throws for an attribute that cannot be read. Getters call it, so it must change nothing. */
  checkInputs?(): void;
  /** Resolves to undefined when nothing is selected. Throws a `WidgetError` for a failure or a bad input. */
  load(run: Run<Result>): Promise<Result | undefined>;
  isEmpty?(result: Result): boolean;
  /** Resolves when the result is on screen, for drawing that waits for a library or an animation frame. */
  drawn?(): Promise<unknown> | undefined;
  /** Results queue to be drawn, so that many widgets do not stall the page together. Set it if `load` sees to that. */
  drawsAtOnce?: boolean;
}

interface LoadKey extends Likeness {
  range: string;
}

/** These go to OAP as they are, so a leftover `${variable}` in one is refused. */
const NAME_INPUTS: InputName[] = ['service', 'instance', 'tool', 'conversation', 'conversationInstance'];

/**
 * Keeps one result loaded for an element's current inputs. Loads start in the update cycle, after `willUpdate`, and
 * stop when the element leaves the page. An element may have several loaders, which share its status.
 */
export class LoadController<Result> implements ReactiveController, Loader {
  readonly #host: LoadHost;
  readonly #options: LoadOptions<Result>;
  readonly #runner: LoadRunner<Result>;
  #loadedFor?: LoadKey;
  /** The signal of the latest load, until that load ends. */
  #unfinished?: AbortSignal;

  constructor(host: LoadHost, options: LoadOptions<Result>) {
    this.#host = host;
    this.#options = options;
    this.#runner = new LoadRunner(
      (run) => this.#load(run),
      () => host.statusController.loaderChanged(),
    );
    host.statusController.loaders.push(this);
    host.addController(this);
  }

  /** What to draw. It stays through a reload or a failed refresh, and goes at the update after an input changes. */
  get result(): Result | undefined {
    return this.#runner.result;
  }

  get isEmpty(): boolean {
    return this.result !== undefined && !!this.#options.isEmpty?.(this.result);
  }

  /** False while `result` is for earlier inputs, or was handed over by the widget that this one replaced. */
  get isCurrent(): boolean {
    return !this.#runner.isStandIn && !this.#isOutdated();
  }

  get status(): Status {
    const phase = this.#isOutdated() ? 'loading' : this.#runner.phase;
    if (phase !== 'loaded') return phase;
    return this.isEmpty ? 'empty' : 'ready';
  }

  get failure(): WidgetError | undefined {
    return this.#runner.failure;
  }

  get error(): ErrorInfo | null {
    const { failure } = this;
    if (!failure || this.status !== 'error') return null;
    return { code: failure.code, message: failure.describe(this.#host.surroundings.locale) };
  }

  /** When the whole of `result` arrived, in epoch milliseconds. */
  get loadedMs(): number | undefined {
    return this.#runner.loadedMs;
  }

  /** When the next refresh or retry starts, in epoch milliseconds. */
  get nextLoadMs(): number | undefined {
    return this.#runner.nextLoadMs;
  }

  reload(): void {
    if (!this.#host.isConnected) return;
    if (this.#isOutdated()) this.#restart('reload');
    else void this.#runner.start('reload');
  }

  refreshNow(): void {
    const isBusy = this.status === 'loading' || this.#unfinished?.aborted === false;
    if (this.#host.isConnected && !isBusy) void this.#runner.start('refresh');
  }

  /** Drops a result that could not be drawn. If drawing the error fails too, it stops there. */
  crash(error: unknown): void {
    if (this.#runner.phase !== 'error' || this.result !== undefined) this.#runner.crash(error);
  }

  whenDrawn(): Promise<unknown> | undefined {
    return this.result === undefined ? undefined : this.#options.drawn?.();
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    if (this.#isOutdated()) this.#restart('inputs');
    this.#runner.refreshEvery(unlessInvalid(() => parseRefreshMs(this.#host.refresh)));
  }

  hostDisconnected(): void {
    const { phase, result, isStandIn } = this.#runner;
    if (this.#loadedFor && (phase === 'loaded' || isStandIn)) offerResult(this.#loadedFor, result);
    this.#runner.stop();
    this.#loadedFor = undefined;
  }

  #findBadInput(): WidgetError | undefined {
    try {
      checkSettings(this.#host);
      this.#options.checkInputs?.();
      return undefined;
    } catch (error) {
      return toWidgetError(error);
    }
  }

  /** All that a load depends on. That includes any bad input, so that mending one loads anew. */
  #currentKey(): LoadKey {
    const { inputs, localName, statusController, endpoint: typedEndpoint } = this.#host;
    const endpoint = normalizeEndpoint(typedEndpoint) ?? typedEndpoint;
    const { from, to, ...others } = Object.fromEntries(this.#options.reads().map((name) => [name, inputs.get(name)]));
    const loader = [localName, statusController.loaders.indexOf(this)];
    const kind = JSON.stringify([loader, endpoint, others, this.#options.ownInputs?.(), this.#findBadInput()?.message]);
    return { kind, range: `${from}\n${to}`, fetch: inputs.fetchFor(endpoint) };
  }

  #isOutdated(): boolean {
    const isInPage = !!this.#host.inputs.parent;
    if (!isInPage) return false;
    const { kind, range, fetch } = this.#currentKey();
    return kind !== this.#loadedFor?.kind || range !== this.#loadedFor.range || fetch !== this.#loadedFor.fetch;
  }

  #restart(reason: Run<Result>['reason']): void {
    const isFirst = !this.#loadedFor;
    this.#loadedFor = this.#currentKey();
    this.#runner.reset(isFirst ? (takeResult(this.#loadedFor) as Result | undefined) : undefined);
    void this.#runner.start(reason);
    this.#host.statusController.loaderChanged();
  }

  async #load(run: Run<Result>): Promise<Result | undefined> {
    const badInput = this.#findBadInput();
    if (badInput) throw badInput;
    for (const name of this.#options.reads())
      if (NAME_INPUTS.includes(name)) parseName(INPUT_ATTRIBUTES[name], this.#host.inputs.get(name));
    this.#unfinished = run.signal;
    try {
      const result = await this.#options.load(run);
      if (result !== undefined && !this.#options.drawsAtOnce) await queueLightWork();
      return result;
    } finally {
      if (this.#unfinished === run.signal) this.#unfinished = undefined;
    }
  }
}
