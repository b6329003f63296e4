import type { ReactiveController } from 'lit';
import { nextFrame, queueLightWork } from '../../../src/async/scheduler.js';
import type { WidgetError } from '../../../src/widget-error.js';
import type { Surroundings } from '../host/surroundings.js';
import { emit, type Status, type StatusDetail } from './events.js';
import type { InputsElement } from './inputs-element.js';
import { controlsOver, controlsShowFailure } from './under-controls.js';

export const LOADING: StatusDetail = { status: 'loading', error: null };

/** Of several statuses, the one that comes first here stands for all. */
const PRECEDENCE: Status[] = ['loading', 'streaming', 'error', 'ready', 'empty', 'idle'];

export function combineStatuses(details: readonly StatusDetail[]): StatusDetail {
  const statuses = details.map(({ status }) => status);
  const status = PRECEDENCE.find((each) => statuses.includes(each)) ?? 'idle';
  return { status, error: details[statuses.indexOf(status)]?.error ?? null };
}

/** What an element's status and frame need of a `LoadController`, whatever it loads. */
export interface Loader extends StatusDetail {
  isCurrent: boolean;
  failure: WidgetError | undefined;
  loadedMs: number | undefined;
  nextLoadMs: number | undefined;
  reload(): void;
  refreshNow(): void;
  crash(error: unknown): void;
  whenDrawn(): Promise<unknown> | undefined;
}

/** For an element whose status comes from the widgets inside it. */
export interface ContainedWidgets {
  summarize(): StatusDetail;
  hasData(): boolean;
}

type StatusHost = InputsElement & { surroundings: Surroundings };

/**
 * Gives an element one status, from its loaders or from the widgets inside it. It keeps the CSS custom states, fires
 * `oap-status` and applies `hide-empty`. A loader's result counts only once it is drawn, so that a host can take a
 * picture at `ready`.
 */
export class StatusController implements ReactiveController {
  /** Each `LoadController` of the element adds itself. */
  readonly loaders: Loader[] = [];
  readonly #host: StatusHost;
  readonly #contained?: ContainedWidgets;
  readonly #states: CustomStateSet;
  #published: StatusDetail = { status: 'idle', error: null };
  #changeCount = 0;
  /** The last result had no data. */
  #isBlank: boolean;
  #showsError = false;

  constructor(host: StatusHost, contained?: ContainedWidgets) {
    this.#host = host;
    this.#contained = contained;
    this.#states = host.attachInternals().states;
    // With `hide-empty`, a widget appears once it has data, while a layout shows its controls from the start.
    this.#isBlank = !contained;
    host.addController(this);
  }

  /** What the host page sees. It turns to `loading` as soon as an input changes. */
  get current(): StatusDetail {
    const latest = this.#latest();
    return this.#contained || latest.status === 'loading' ? latest : this.#published;
  }

  get failedLoader(): Loader | undefined {
    return this.loaders.find(({ failure }) => failure);
  }

  hostDisconnected(): void {
    this.#changeCount++;
  }

  hostUpdated(): void {
    const latest = this.#latest();
    this.#collapseIfBlank(latest.status);
    // An error's message follows the language, which can change while the error stays.
    if (this.#contained || (latest.error && this.#published.error)) this.#publish(latest);
  }

  /** Updates the element, and publishes the new status once that update is on screen. */
  loaderChanged(): void {
    // The controls update first, so that a failure which they take over is never shown here.
    controlsOver(this.#host.inputs)?.loadChanged();
    this.#host.requestUpdate();
    if (this.#contained) return;
    const change = ++this.#changeCount;
    const { status } = this.#latest();
    if (status === 'loading') return this.#publish(LOADING);
    // A stream changes faster than it is drawn, so waiting for its last change would hold `streaming` back for good.
    const stillHolds = () =>
      this.#latest().status === status &&
      (status === 'streaming' ? this.#host.isConnected : change === this.#changeCount);
    this.#whenDrawn().then(
      () => stillHolds() && this.#publish(this.#latest()),
      (error: unknown) => stillHolds() && this.crash(error),
    );
  }

  /** Turns a fault in drawing into the element's error. */
  crash(error: unknown): void {
    for (const loader of this.loaders) loader.crash(error);
  }

  #latest(): StatusDetail {
    return combineStatuses(this.#contained ? [this.#contained.summarize(), ...this.loaders] : this.loaders);
  }

  async #whenDrawn(): Promise<void> {
    const host = this.#host;
    await host.updateComplete;
    await host.surroundings.settled();
    await host.updateComplete;
    if (host.surroundings.isOnScreen) for (const loader of this.loaders) await loader.whenDrawn();
  }

  #collapseIfBlank(status: Status): void {
    // While loading it stays as it was, so that the page does not jump twice.
    if (status === 'error') this.#showsError = !controlsShowFailure(this.#host.inputs, this.failedLoader?.failure);
    else if (status !== 'loading') {
      this.#showsError = false;
      this.#isBlank = status === 'empty' ? !this.#contained?.hasData() : status === 'idle' && !this.#contained;
    }
    if (this.#host.hideEmpty && this.#isBlank && !this.#showsError) this.#states.add('collapsed');
    // It has come into view. It paints after the next frame, so as not to lengthen the task that brought its data.
    else if (this.#states.delete('collapsed')) this.#host.surroundings.measure(nextFrame().then(queueLightWork));
  }

  #publish({ status, error }: StatusDetail): void {
    const before = this.#published;
    if (status === before.status && error?.message === before.error?.message) return;
    this.#states.delete(before.status);
    this.#states.add(status);
    this.#published = { status, error };
    // A listener may change inputs, which must not happen in the middle of an update.
    queueMicrotask(() => emit(this.#host, 'oap-status', { status, error }));
  }
}
