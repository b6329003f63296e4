import { nothing, type ReactiveController } from 'lit';
import { Deferred } from '../../../src/async/deferred.js';
import type { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
import type { MaskedStep } from '../../../src/conversation/model/masked-steps.js';
import { WidgetError } from '../../../src/widget-error.js';
import type { Widget } from '../base/widget.js';
import { whenIdle } from '../host/idle.js';
import { addStyles } from '../ui/add-styles.js';
import type { ConversationController } from './conversation-controller.js';
import type { ViewInputs } from './conversation-view.js';

const BUTTON_CODE = new Deferred(() => import('./mask-count-button.js'));

/** Counts a conversation's masked secrets once it is on screen. */
export class MaskCountController implements ReactiveController {
  readonly #host: Widget;
  readonly #opened: ConversationController;
  /** By document, so that a document that is no longer shown can be freed. */
  readonly #found = new WeakMap<ConversationDocument, MaskedStep[]>();

  constructor(host: Widget, opened: ConversationController) {
    this.#host = host;
    this.#opened = opened;
    host.addController(this);
    host.addEventListener('oap-status', () => this.hostUpdated());
  }

  hostUpdated(): void {
    const shown = this.#opened.result;
    if (!shown?.conversation.ended || !this.#isSettled || this.#found.has(shown)) return;
    this.#found.set(shown, []);
    // Without its script there is no count, but the secrets are masked all the same.
    this.#count(shown).catch((error: unknown) => error instanceof WidgetError || this.#host.crash(error));
  }

  render(inputs: ViewInputs): unknown {
    const found = this.#found.get(inputs.shown);
    return found?.length ? BUTTON_CODE.module.renderMaskCount(this.#host, found, inputs) : nothing;
  }

  get #isSettled(): boolean {
    return this.#host.status !== 'loading' && this.#host.status !== 'streaming';
  }

  /** It reads every step, so it lets the views draw first. */
  async #count(shown: ConversationDocument): Promise<void> {
    await new Promise<void>(whenIdle);
    const found = await shown.maskedSteps();
    if (found.length === 0) return;
    addStyles(this.#host, [(await BUTTON_CODE.load()).maskCountStyles]);
    this.#found.set(shown, found);
    this.#host.requestUpdate();
  }
}
