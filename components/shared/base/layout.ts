import { emit, type ErrorInfo, type Status, type StatusDetail } from './events.js';
import { InputsElement } from './inputs-element.js';
import { Surroundings } from '../host/surroundings.js';

/** What a layout needs of a widget inside it. */
export interface ContainedWidget extends HTMLElement, StatusDetail {
  data: unknown;
  reload(): void;
}

/** Of its widgets' statuses, a layout has the one that comes first here. */
const PRECEDENCE: Status[] = ['loading', 'streaming', 'error', 'ready', 'empty', 'idle'];

export function combineStatuses(parts: StatusDetail[]): StatusDetail {
  const statuses = parts.map(({ status }) => status);
  const status = PRECEDENCE.find((each) => statuses.includes(each)) ?? 'idle';
  return { status, error: parts[statuses.indexOf(status)]?.error ?? null };
}

/**
 * A ready-made arrangement of widgets. It joins an enclosing scope, or acts as one, and speaks for its widgets with
 * one status.
 * @fires oap-status - The status changed. `detail` is `{status, error}`.
 */
export abstract class LayoutElement extends InputsElement {
  protected static override readonly inputRole = 'layout';

  protected readonly surroundings = new Surroundings(this);
  readonly #internals = this.attachInternals();
  #published?: StatusDetail;

  /** `loading` until every widget has settled, then `error` if any failed, else `ready` if any has data. */
  get status(): Status {
    return this.#state().status;
  }

  /** The first failed widget's `{code, message}` while the status is `error`, else null. */
  get error(): ErrorInfo | null {
    return this.#state().error;
  }

  /** Asks again for every widget. */
  reload(): void {
    for (const part of this.parts()) part.reload();
  }

  protected parts(selector = '*'): ContainedWidget[] {
    return [...(this.shadowRoot?.querySelectorAll(selector) ?? [])].filter(
      (element) => 'reload' in element,
    ) as ContainedWidget[];
  }

  protected summarize(): StatusDetail {
    return combineStatuses(this.parts());
  }

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    // Seen from outside, a widget's status event would seem to be the layout's own.
    root.addEventListener('oap-status', (event) => {
      event.stopPropagation();
      this.requestUpdate();
    });
    return root;
  }

  protected override updated(): void {
    const { status, error } = this.#state();
    const { states } = this.#internals;
    // While loading it stays as it was, so that the page does not jump twice.
    const hasNothing =
      status === 'loading'
        ? states.has('collapsed')
        : status === 'empty' && !this.parts(':not(oap-controls)').some((part) => part.status === 'ready');
    states[this.hideEmpty && hasNothing ? 'add' : 'delete']('collapsed');
    if (status === this.#published?.status && error?.message === this.#published.error?.message) return;
    if (this.#published) states.delete(this.#published.status);
    states.add(status);
    this.#published = { status, error };
    // A listener may change inputs, which must not happen in the middle of an update.
    queueMicrotask(() => emit(this, 'oap-status', { status, error }));
  }

  #state(): StatusDetail {
    return this.hasUpdated ? this.summarize() : { status: this.isConnected ? 'loading' : 'idle', error: null };
  }
}
