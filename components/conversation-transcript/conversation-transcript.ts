import { css } from 'lit';
import { Deferred } from '../../src/async/deferred.js';
import { ConversationWidget } from '../shared/conversation/conversation-widget.js';
import { widgetStyles } from '../shared/ui/styles.js';

const VIEW_CODE = new Deferred(() => import('./view.js').then((module) => module.TranscriptView));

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

  protected readonly viewCode = VIEW_CODE;

  protected defaultHeading(): string {
    return this.locale.msg('Transcript');
  }

  /** Another conversation starts at its top, with nothing unfolded. */
  protected override viewKey(): string {
    return this.inputs.conversationKey();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-transcript': ConversationTranscript;
  }
}
