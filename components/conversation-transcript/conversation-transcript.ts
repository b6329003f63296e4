import { css } from 'lit';
import { Deferred } from '../../src/async/deferred.js';
import { ConversationWidget, type ConversationDocument } from '../shared/conversation/conversation-widget.js';
import { widgetStyles } from '../shared/ui/styles.js';
import type { TranscriptView } from './view.js';

const BODY = new Deferred(() => import('./body.js'));

/**
 * A conversation to read and search: input, the folded work, reply.
 * @tag conversation-transcript
 * @csspart toolbar - The search box and the filter.
 * @csspart input - A message from outside the agent.
 * @csspart reply - The agent's answer.
 */
export class ConversationTranscript extends ConversationWidget {
  static override styles = [
    widgetStyles,
    css`
      :host {
        --_height: 560px;
      }
    `,
  ];

  protected override readonly body = BODY;

  #current?: { conversationKey: string; view: TranscriptView };

  protected defaultHeading(): string {
    return this.locale.msg('Transcript');
  }

  protected override renderSubheading({ conversation }: ConversationDocument): unknown {
    return conversation.summary?.title;
  }

  protected renderContent(shown: ConversationDocument): unknown {
    const conversationKey = this.inputs.conversationKey();
    if (this.#current?.conversationKey !== conversationKey) {
      const view = new this.body.module.TranscriptView({
        pick: (picked) => this.pick(picked),
        currentStep: () => this.step,
        requestUpdate: () => this.requestUpdate(),
        crash: (error) => this.crash(error),
      });
      this.#current?.view.release();
      this.#current = { conversationKey, view };
    }
    const { locale, zone, step, selectedStep, search, filter, found: matches } = this;
    return this.#current.view.render({ shown, locale, zone, step, selectedStep, search, filter, matches });
  }

  protected override updated(): void {
    const scroller = this.renderRoot.querySelector<HTMLElement>('.scroller');
    if (!scroller) this.#current?.view.release();
    else if (this.isOnScreen) this.#current?.view.draw(scroller);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#current?.view.release();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-transcript': ConversationTranscript;
  }
}
