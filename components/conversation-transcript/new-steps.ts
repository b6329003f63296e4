import { html, nothing } from 'lit';
import { str, type Locale } from '../../src/text/locale.js';
import type { ViewInputs } from '../shared/conversation/conversation-view.js';
import { CHEVRON_DOWN, icon } from '../shared/ui/icons.js';

/** Counts the steps that refreshes have added since the reader last saw the end, and offers to go to them. */
export class NewSteps {
  unseen = 0;
  #knownSteps?: number;

  /** Says whether the conversation has grown since the last call. The first download does not count. */
  notice({ conversation }: ViewInputs): boolean {
    if (!conversation.complete) return false;
    const added = Math.max(0, conversation.stepCount - (this.#knownSteps ?? Infinity));
    this.#knownSteps = conversation.stepCount;
    this.unseen += added;
    return added > 0;
  }

  render(locale: Locale, goToEnd: () => void): unknown {
    const count = locale.number(this.unseen);
    const label = locale.plural(this.unseen, locale.msg(str`${count} new step`), locale.msg(str`${count} new steps`));
    return html`<div class="new-steps" aria-live="polite">
      ${this.unseen > 0 ? html`<button @click=${goToEnd}>${icon(CHEVRON_DOWN)}${label}</button>` : nothing}
    </div>`;
  }
}
