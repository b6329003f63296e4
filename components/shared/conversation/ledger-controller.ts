import type { ReactiveController } from 'lit';
import { LedgerReading, type LedgerState } from '../../../src/conversation/ledger/ledger-reading.js';
import type { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
import { FollowUp } from '../base/follow-up.js';
import type { Widget } from '../base/widget.js';

/**
 * Gets the ledger of the conversation that a view shows, and updates the view when it has been applied.
 */
export class LedgerController extends FollowUp implements ReactiveController {
  readonly #host: Widget;
  #followed?: { reading: LedgerReading; stop: AbortController };

  constructor(host: Widget) {
    super();
    this.#host = host;
    host.addController(this);
  }

  get isBusy(): boolean {
    return this.#followed?.reading.state.name === 'reading';
  }

  /** Call it in each update, with a document that has been read to its end. */
  follow(shown: ConversationDocument): LedgerState {
    const reading = LedgerReading.of(shown);
    if (reading !== this.#followed?.reading) {
      this.release();
      this.#followed = { reading, stop: new AbortController() };
      const demand = this.#demand();
      const update = () => demand.signal.aborted || this.#host.statusController.loaderChanged();
      reading.progress.listen(() => {
        // Another view may have started it again. It must go on even if that view leaves.
        void reading.settle(demand);
        update();
      }, demand.signal);
      if (reading.state.name === 'reading') {
        // Unless it is over at once, the first report turns the status to `streaming`.
        reading.progress.report();
        void reading.settle(demand).then(update);
      }
    }
    return reading.state;
  }

  /** Reads files that were only offered, or tries again. */
  proceed(): void {
    void this.#followed?.reading.proceed(this.#demand());
  }

  release(): void {
    const wasHoldingStatus = this.isBusy;
    this.#followed?.stop.abort();
    this.#followed = undefined;
    if (wasHoldingStatus && this.#host.isConnected) this.#host.statusController.loaderChanged();
  }

  hostDisconnected(): void {
    this.release();
  }

  #demand() {
    return { client: () => this.#host.client, signal: this.#followed!.stop.signal };
  }
}
