import { css, type CSSResult } from 'lit';
import { addStyles } from './add-styles.js';

const popupStyles = css`
  .popup {
    border: 1px solid var(--_border);
    border-radius: var(--oap-radius, 6px);
    background: var(--_surface);
    color: var(--_text);
    box-shadow: 0 6px 24px #0003;
  }
`;

/**
 * Shows an empty box above the page, until Escape, a click elsewhere or `hidePopover`. It is not modal, so the host page
 * stays usable, and it is not clipped by a small widget.
 */
export function openPopup(
  element: Parameters<typeof addStyles>[0],
  opener: HTMLElement,
  role: 'menu' | 'dialog',
  styles: CSSResult,
): HTMLElement {
  addStyles(element, [popupStyles, styles]);
  const popup = opener.ownerDocument.createElement('div');
  Object.assign(popup, { className: 'popup', popover: 'auto', role, ariaLabel: opener.ariaLabel });
  popup.addEventListener('beforetoggle', ({ newState }) => {
    if (newState === 'open') return;
    if (popup.matches(':focus-within')) opener.focus({ preventScroll: true });
    queueMicrotask(() => popup.remove());
  });
  opener.closest('.frame')!.append(popup);
  Object.assign(opener, { popoverTargetElement: popup });
  popup.showPopover();
  return popup;
}
