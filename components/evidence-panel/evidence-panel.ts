import { css, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import { ConversationWidget } from '../shared/conversation/conversation-widget.js';
import { widgetStyles } from '../shared/ui/styles.js';

const VIEW_CODE = new Deferred(() => import('./view.js').then((module) => module.PanelView));

/**
 * The selected step and what it rests on: its records, details, relations, executions, file changes and prompt.
 * With no step selected, it shows the conversation's verification, failures and changed files.
 * @tag evidence-panel
 * @fires oap-select - The reader picked a `step`, a `tab` or a `position`. Cancel to prevent it.
 * @csspart tabs - The row of tabs.
 * @csspart panel - The scrolling area below it.
 */
export class EvidencePanel extends ConversationWidget {
  static override styles = [
    widgetStyles,
    css`
      :host {
        --_height: 440px;
      }
    `,
  ];

  protected readonly viewCode = VIEW_CODE;

  /** `evidence` (default), `details`, `relations`, `execution`, `changes` or `prompt`. */
  @property() tab: string | null = 'evidence';

  /** The chip shown on the Evidence tab, from 1. It goes back to 1 on another step, unless it is set with that step. */
  @property({ hasChanged: () => true, converter: (value) => Number(value ?? 1) || value })
  position: number | string | null = 1;

  #previousStep = '';

  protected defaultHeading(): string {
    return this.locale.msg('Evidence');
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (this.#previousStep && this.step !== this.#previousStep && !changed.has('position')) this.position = 1;
    this.#previousStep = this.step;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'evidence-panel': EvidencePanel;
  }
}
