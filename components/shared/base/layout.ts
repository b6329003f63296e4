import { Surroundings } from '../host/surroundings.js';
import type { ErrorInfo, Status, StatusDetail } from './events.js';
import { InputsElement } from './inputs-element.js';
import { LOADING, StatusController } from './status-controller.js';

/** What a layout needs of a widget inside it. */
export interface ContainedWidget extends HTMLElement, StatusDetail {
  data: unknown;
  reload(): void;
  refreshNow(): void;
}

/**
 * A ready-made arrangement of widgets. It joins an enclosing scope, or acts as one, and speaks for its widgets with
 * one status.
 * @fires oap-status - The status changed. `detail` is `{status, error}`.
 */
export abstract class LayoutElement extends InputsElement {
  protected static override readonly inputRole = 'layout';

  /** @internal */
  readonly surroundings: Surroundings = new Surroundings(this);
  /** @internal */
  readonly statusController: StatusController = new StatusController(this, {
    summarize: () => {
      if (this.hasUpdated) return this.summarize();
      return this.isConnected ? LOADING : { status: 'idle', error: null };
    },
    hasData: () => this.hasData(),
  });

  /** `loading` until every widget has settled, then `error` if any failed, else `ready` if any has data. */
  get status(): Status {
    return this.statusController.current.status;
  }

  /** The first failed widget's `{code, message}` while the status is `error`, else null. */
  get error(): ErrorInfo | null {
    return this.statusController.current.error;
  }

  /** Asks again for every widget. */
  reload(): void {
    for (const widget of this.widgets()) widget.reload();
  }

  /** One tick of `refresh` for every widget. */
  refreshNow(): void {
    for (const widget of this.widgets()) widget.refreshNow();
  }

  protected widgets(selector = '*'): ContainedWidget[] {
    return [...(this.shadowRoot?.querySelectorAll(selector) ?? [])].filter(
      (element) => 'reload' in element,
    ) as ContainedWidget[];
  }

  protected hasData(): boolean {
    return this.widgets(':not(oap-controls)').some(({ status }) => status === 'ready');
  }

  /** The one status that stands for those of its widgets. */
  protected abstract summarize(): StatusDetail;

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    // Seen from outside, a widget's status event would seem to be the layout's own.
    root.addEventListener('oap-status', (event) => {
      event.stopPropagation();
      this.requestUpdate();
    });
    return root;
  }
}
