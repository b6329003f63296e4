import { html, nothing } from 'lit';
import { Deferred } from '../../../../src/async/deferred.js';
import type { Excerpt } from '../../../../src/conversation/excerpt/excerpt.js';
import type { Conversation } from '../../../../src/conversation/model/conversation.js';
import { LoadController } from '../../base/load-controller.js';
import { pick } from '../../base/picks.js';
import type { Widget } from '../../base/widget.js';
import { addStyles } from '../../ui/add-styles.js';
import type { ViewInputs } from '../conversation-view.js';

const CODE = new Deferred(() => import('./excerpt-code.js'));
/** Stands in until the code has arrived, so that no step shows which the excerpt might leave out. */
const NOT_KNOWN_YET: Excerpt = { key: '', has: () => false, stepsOf: () => [], stepCount: 0 };

/**
 * Applies `since` and `until` to an open conversation. Its loader has no result: it holds the status back until the
 * code has arrived, and fails for ends that cannot be applied. Create it after the `ConversationController`.
 */
export class ExcerptController {
  readonly #host: Widget;
  readonly #conversation: () => Conversation | undefined;
  readonly #loader: LoadController<never>;
  /** The excerpt that the reader left in a view that shares none, where nothing else could bring it back. */
  #left?: { conversationKey: string; since: string; until: string };

  constructor(host: Widget, conversation: () => Conversation | undefined) {
    this.#host = host;
    this.#conversation = conversation;
    this.#loader = new LoadController<never>(host, {
      reads: () => [],
      ownInputs: () => [this.#needsCode, this.current?.problem?.message],
      load: () => this.#load(),
    });
    // A fault in drawing is the conversation's, and ends when that loads again.
    this.#loader.crash = () => {};
  }

  /** Undefined for the whole conversation, and without one. */
  get current(): Excerpt | undefined {
    const conversation = this.#conversation();
    if (!conversation || !this.#hasEnds) return undefined;
    return CODE.isLoaded ? CODE.module.excerptOf(conversation, this.#host) : NOT_KNOWN_YET;
  }

  /** False while the code is missing, and for ends that cannot be applied. */
  get canShow(): boolean {
    return this.current !== NOT_KNOWN_YET && !this.current?.problem;
  }

  get failure(): Error | undefined {
    return this.current?.problem ?? this.#loader.failure;
  }

  renderNotice(inputs: ViewInputs): unknown {
    if (!CODE.isLoaded) return nothing;
    const left = this.#left?.conversationKey === this.#host.inputs.conversationKey() ? this.#left : undefined;
    const goBack = left && (() => pick(this.#host, { since: left.since, until: left.until }));
    return CODE.module.renderExcerptNotice(inputs, inputs.excerpt ? this.#showAll : goBack);
  }

  /** Undefined unless the excerpt has no steps to draw. */
  renderEmpty(inputs: ViewInputs): unknown {
    return inputs.excerpt?.stepCount === 0 ? CODE.module.renderEmptyExcerpt(inputs) : undefined;
  }

  /** Takes the place of Retry, which cannot mend a wrong end. */
  renderRecovery(): unknown {
    if (!this.current?.problem) return undefined;
    return html`<button @click=${this.#showAll}>${this.#host.locale.msg('Show all steps')}</button>`;
  }

  get #hasEnds(): boolean {
    return (this.#host.since + this.#host.until).trim() !== '';
  }

  get #needsCode(): boolean {
    return this.#hasEnds || !!this.#conversation()?.summary?.excerpt;
  }

  async #load(): Promise<undefined> {
    if (!this.#needsCode) return;
    addStyles(this.#host, [(await CODE.load()).noticeStyles]);
    const problem = this.current?.problem;
    if (problem) throw problem;
  }

  readonly #showAll = () => {
    const { since, until, inputs } = this.#host;
    if (inputs.membership?.unshared.includes('since')) {
      this.#left = { conversationKey: inputs.conversationKey(), since, until };
    }
    pick(this.#host, { since: '', until: '' });
  };
}
