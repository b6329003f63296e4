import { css, html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import { badInput, parseKeyword } from '../../src/inputs/parse.js';
import { type ConversationDocument, ConversationWidget } from '../shared/conversation/conversation-widget.js';
import { emit } from '../shared/base/events.js';
import { CLOSE, icon } from '../shared/ui/icons.js';
import { widgetStyles } from '../shared/ui/styles.js';
import type { PanelView } from './body.js';
import { type Tab, TABS } from './tab-names.js';

function parsePosition(value: number | string | null | undefined): number {
  const typed = String(value ?? '').trim() || '1';
  if (/^0*[1-9]\d*$/.test(typed)) return Number(typed);
  throw badInput('position', typed, ({ msg }) => msg('a whole number from 1'));
}

const BODY = new Deferred(() => import('./body.js'));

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

  protected override readonly body = BODY;

  /** `evidence` (default), `details`, `relations`, `execution`, `changes` or `prompt`. */
  @property() tab: string | null = 'evidence';

  /** The chip shown on the Evidence tab, from 1. It goes back to 1 on another step, unless it is set with that step. */
  @property({ hasChanged: () => true, converter: (value) => Number(value ?? 1) || value })
  position: number | string | null = 1;

  #previousStep = '';
  #view?: PanelView;

  protected defaultHeading(): string {
    return this.locale.msg('Evidence');
  }

  protected override checkInputs(): void {
    super.checkInputs();
    parseKeyword('tab', this.tab, TABS);
    parsePosition(this.position);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (this.#previousStep && this.step !== this.#previousStep && !changed.has('position')) this.position = 1;
    this.#previousStep = this.step;
  }

  protected override update(changed: PropertyValues): void {
    if (!this.result) this.#view = undefined;
    super.update(changed);
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    this.#view?.updated();
  }

  protected override drawn(): Promise<unknown> | undefined {
    return this.#view?.drawn();
  }

  protected override renderActions(): unknown {
    if (!this.step) return nothing;
    const label = this.locale.msg('Clear the selection');
    return html`<button
      type="button"
      class="quiet"
      title=${label}
      aria-label=${label}
      @click=${() => this.#view?.jumpTo(-1)}
    >
      ${icon(CLOSE)}
    </button>`;
  }

  protected renderContent(shown: ConversationDocument): unknown {
    this.#view ??= new this.body.module.PanelView({
      root: this.renderRoot,
      selectStep: (step) => this.selectStep(step),
      choose: (choice) => this.#choose(choice),
    });
    const { locale, zone, step: stepId, selectedStep, search } = this;
    const [tab, position] = [parseKeyword('tab', this.tab, TABS), parsePosition(this.position)];
    return this.#view.render({ shown, locale, zone, stepId, selectedStep, search, tab, position });
  }

  /** Applies the reader's choice of tab or chip, unless the host prevents it. */
  #choose({ tab, position }: { tab: Tab; position?: number }): void {
    const changes = {
      ...(tab !== parseKeyword('tab', this.tab, TABS) && { tab }),
      ...(position !== undefined && position !== parsePosition(this.position) && { position }),
    };
    if (Object.keys(changes).length > 0 && emit(this, 'oap-select', { ...changes })) Object.assign(this, changes);
  }
}
