import { css } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import { parseSwitch } from '../../src/inputs/parse.js';
import type { ViewNode } from '../../src/inputs/selection.js';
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
      :host([quote]:not([quote='false' i])) {
        height: auto;
        contain: inline-size;
      }
      :host([quote]:not([quote='false' i])) .frame {
        position: relative;
      }
    `,
  ];

  /** As tall as its content, with no search box. It shares no excerpt, step or search with other views. */
  @property({ reflect: true, converter: { fromAttribute: parseSwitch, toAttribute: (isOn) => (isOn ? '' : null) } })
  quote = false;

  protected readonly viewCode = VIEW_CODE;

  override connectedCallback(): void {
    (this.inputs as ViewNode).standsAlone = this.quote;
    super.connectedCallback();
  }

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
