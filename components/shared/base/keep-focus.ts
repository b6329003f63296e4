import { nextTask } from '../../../src/async/scheduler.js';

/**
 * Gives the focus to a widget's frame, once the control that had it is gone, such as Retry. It waits a moment, since
 * a view may know a better place.
 */
export async function keepFocusIn(root: ShadowRoot): Promise<void> {
  await nextTask();
  const { activeElement, body } = root.ownerDocument;
  const frame = root.querySelector<HTMLElement>('.frame');
  if (!frame || activeElement !== body) return;
  // Only for now: otherwise every click in the frame would take the focus.
  frame.tabIndex = -1;
  frame.addEventListener('blur', () => frame.removeAttribute('tabindex'), { once: true });
  frame.focus({ preventScroll: true });
}
