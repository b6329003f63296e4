import { html, nothing } from 'lit';
import { endsOfRange, withEndAt } from '../../../../src/conversation/excerpt/choosing.js';
import type { InputValues } from '../../../../src/inputs/names.js';
import type { TimeRange } from '../../../../src/time/range.js';
import { openMenu } from '../../ui/menu.js';
import type { ViewHost, ViewInputs } from '../conversation-view.js';

export function openExcerptMenu(
  host: ViewHost,
  { locale, conversation, zone }: ViewInputs,
  opener: HTMLElement,
  step: number,
  rangeInView?: () => TimeRange | undefined,
): void {
  const { msg } = locale;
  const { since, until } = host.element;
  const choices: [label: string, picked: InputValues][] = [];
  const range = conversation.hasTimes && rangeInView?.();
  if (range) choices.push([msg('Keep only the time in view'), endsOfRange(range)]);
  if (step >= 0) {
    const id = conversation.idOf(step);
    choices.push(
      [msg('Start the excerpt at this step'), withEndAt(conversation, { since, until, zone }, 'since', step)],
      [msg('End the excerpt at this step'), withEndAt(conversation, { since, until, zone }, 'until', step)],
      [msg('Keep only this step'), { since: id, until: id }],
    );
  }
  const hint = choices.length === 0 && msg('Select the step where the excerpt starts or ends, or zoom in on a time.');
  if (since || until) choices.push([msg('Show all steps'), { since: '', until: '' }]);

  const choose = (menu: HTMLElement, picked: InputValues) => {
    menu.hidePopover();
    host.pick(picked);
  };
  openMenu(host.element, opener, (menu) => [
    hint ? html`<p class="muted" role="menuitem" aria-disabled="true">${hint}</p>` : nothing,
    choices.map(
      ([label, picked]) => html`<button role="menuitem" @click=${() => choose(menu, picked)}>${label}</button>`,
    ),
  ]);
}
