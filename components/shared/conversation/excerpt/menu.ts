import { css, html, nothing, render } from 'lit';
import { endsOfRange, withEndAt } from '../../../../src/conversation/excerpt/choosing.js';
import type { InputValues } from '../../../../src/inputs/names.js';
import type { TimeRange } from '../../../../src/time/range.js';
import type { ViewHost, ViewInputs } from '../conversation-view.js';
import { openPopup } from './popup.js';

const GAP_PX = 4;

const menuStyles = css`
  .excerpt-menu {
    inset: auto;
    display: grid;
    width: max-content;
    max-width: min(24em, 90vw);
    margin: 0;
    padding: 4px;
  }
  .excerpt-menu button {
    justify-content: flex-start;
    padding: 4px 10px;
    border: 0;
    text-align: start;
  }
  .excerpt-menu p {
    margin: 4px 10px;
  }
`;

/** Below its button, or above where the window ends. */
function place(menu: HTMLElement, opener: HTMLElement): void {
  const { top, bottom, right } = opener.getBoundingClientRect();
  const fitsBelow = bottom + GAP_PX + menu.offsetHeight <= menu.ownerDocument.defaultView!.innerHeight;
  menu.style.top = `${Math.max(0, fitsBelow ? bottom + GAP_PX : top - GAP_PX - menu.offsetHeight)}px`;
  menu.style.left = `${Math.max(GAP_PX, right - menu.offsetWidth)}px`;
}

function listenForArrows(menu: HTMLElement): void {
  const items = [...menu.querySelectorAll('button')];
  items[0]?.focus({ preventScroll: true });
  menu.addEventListener('keydown', (event) => {
    const at = items.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Tab') menu.hidePopover();
    if (next === undefined) return;
    event.preventDefault();
    items.at(next % items.length)?.focus({ preventScroll: true });
  });
}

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

  const menu = openPopup(host, opener, 'menu', menuStyles);
  const choose = (picked: InputValues) => {
    menu.hidePopover();
    host.pick(picked);
  };
  render(
    [
      hint ? html`<p class="muted" role="menuitem" aria-disabled="true">${hint}</p>` : nothing,
      choices.map(([label, picked]) => html`<button role="menuitem" @click=${() => choose(picked)}>${label}</button>`),
    ],
    menu,
  );
  place(menu, opener);
  listenForArrows(menu);
}
