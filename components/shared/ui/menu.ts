import { css, render } from 'lit';
import { openPopup } from './popup.js';

const GAP_PX = 4;

const menuStyles = css`
  .popup[role='menu'] {
    inset: auto;
    display: grid;
    width: max-content;
    max-width: min(24em, 90vw);
    margin: 0;
    padding: 4px;
  }
  .popup[role='menu'] button {
    justify-content: flex-start;
    padding: 4px 10px;
    border: 0;
    text-align: start;
  }
  .popup[role='menu'] p {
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

/**
 * Opens a menu at its button, with the focus on its first item.
 * @param renderItems Gives buttons with the role `menuitem`. They close the menu with `hidePopover`.
 * @returns A function that draws the items again.
 */
export function openMenu(
  element: Parameters<typeof openPopup>[0],
  opener: HTMLElement,
  renderItems: (menu: HTMLElement) => unknown,
): () => void {
  const menu = openPopup(element, opener, 'menu', menuStyles);
  const draw = () => {
    render(renderItems(menu), menu);
    place(menu, opener);
  };
  draw();
  listenForArrows(menu);
  return draw;
}
