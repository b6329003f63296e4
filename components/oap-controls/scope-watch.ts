import type { ReactiveController } from 'lit';
import type { ScopeControls } from '../../src/inputs/node.js';
import type { WidgetError } from '../../src/widget-error.js';
import type { Loader } from '../shared/base/status-controller.js';
import { controlsOver } from '../shared/base/under-controls.js';
import type { Widget } from '../shared/base/widget.js';
import { watchSize } from '../shared/host/watch-size.js';

/** With those that pass by themselves, these failures are not about what one widget asked for. */
const COMMON_CODES = ['timeout', 'unauthorized', 'forbidden', 'login-page', 'past-retention', 'bad-duration'];

export interface FailedLoad {
  widget: Widget;
  loader: Loader;
  failure: WidgetError;
}

function failedLoadOf(widget: Partial<Widget> | undefined): FailedLoad[] {
  const loader = widget?.statusController?.failedLoader;
  return loader?.failure ? [{ widget: widget as Widget, loader, failure: loader.failure }] : [];
}

/** Tells the widgets of a scope that it has controls, and finds the failure that the controls report for all of them. */
export class ScopeWatch implements ReactiveController, ScopeControls {
  /** The controls' own failure, or else one that several widgets have. It is that of one with data, if any has. */
  failed?: FailedLoad;
  readonly #host: Widget;
  #scope?: Widget['inputs'];

  constructor(host: Widget) {
    this.#host = host;
    host.addController(this);
  }

  get inputs() {
    return this.#host.inputs;
  }

  get failureMessage(): string | undefined {
    return this.failed?.failure.message;
  }

  hostConnected(): void {
    const host = this.#host;
    this.#setShown(true);
    // A host can hide the controls, and the widgets must then speak for themselves.
    watchSize(host, () => this.#setShown(host.getClientRects().length > 0), host.surroundings.connection);
  }

  hostUpdate(): void {
    // The scope had other controls too, and those have gone.
    if (this.#scope && !this.#scope.controls) {
      this.#scope.controls = this;
      this.#scope.changed();
    }
    this.#findFailure();
  }

  hostDisconnected(): void {
    this.#setShown(false);
  }

  loadChanged(): void {
    this.#host.requestUpdate();
  }

  #setShown(isShown: boolean): void {
    const [before, scope] = [this.#scope, isShown ? this.inputs.scope() : undefined];
    if (scope === before) return;
    if (before?.controls === this) before.controls = undefined;
    if (scope) scope.controls = this;
    this.#scope = scope;
    (scope ?? before)?.changed();
  }

  #findFailure(): void {
    const before = this.failureMessage;
    const nodes = this.#scope?.subtree().filter((node) => node !== this.inputs && controlsOver(node) === this) ?? [];
    const others = nodes.flatMap(({ element }) => failedLoadOf(element));
    const alike = ({ failure }: FailedLoad) => others.filter((other) => other.failure.message === failure.message);
    const isCommon = ({ failure }: FailedLoad) => !!failure.recovery.transient || COMMON_CODES.includes(failure.code);
    const first = failedLoadOf(this.#host).at(0) ?? others.find((each) => isCommon(each) && alike(each).length > 1);
    this.failed = first && (alike(first).find(({ loader }) => loader.loadedMs) ?? first);
    if (this.failureMessage !== before) for (const node of nodes) node.onChange();
  }
}
