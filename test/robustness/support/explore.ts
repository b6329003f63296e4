import { deepAll, deepText } from '../../support/dom.js';
import { frame, press, settled } from '../../support/widgets.js';
// Uses an element as a curious reader would, knowing nothing about it.

export const PRESSABLE = 'button, summary, [role=tab], [role=row][tabindex], [role=row][aria-selected], tbody tr';
const KEYS = ['ArrowRight', 'ArrowDown', 'End', 'Home', 'Enter', 'Escape'];
const BUBBLES = { bubbles: true, composed: true, cancelable: true };

/** Controls of one kind do the same thing, so one of each is enough. */
function kindOf(control: any): string {
  const name = (control.getAttribute('aria-label') ?? deepText(control)).replace(/[\d.,]+/g, '').slice(0, 12);
  return [control.getRootNode().host?.localName, control.localName, control.classList[0], name].join();
}

/** Moves the pointer across every drawing, which opens its tooltips. */
async function hover(root: Element, look: () => void): Promise<void> {
  for (const canvas of deepAll(root, 'canvas').slice(0, 3)) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    for (const share of [0.15, 0.3, 0.5, 0.9]) {
      for (const clientY of [top + 50, top + 75, top + height / 2]) {
        const point = { ...BUBBLES, clientX: left + width * share, clientY, pointerType: 'mouse', isPrimary: true };
        const target = canvas.getRootNode().elementFromPoint?.(point.clientX, clientY) ?? canvas;
        for (const type of ['pointerenter', 'pointermove', 'mouseenter', 'mousemove']) {
          target.dispatchEvent(new PointerEvent(type, point));
        }
      }
      await frame();
      look();
    }
  }
}

async function tryKeys(root: Element, look: () => void): Promise<void> {
  for (const stop of deepAll(root, '[tabindex="0"]').slice(0, 2)) {
    stop.focus({ preventScroll: true });
    for (const key of KEYS) {
      press(stop, key);
      await frame();
      look();
    }
  }
}

/** Presses one control of each kind, also those that pressing reveals, and calls `look` after each. */
export async function pressAll(root: Element, look: () => void, { most = 30, done = new Set<string>() } = {}) {
  for (let count = 0; count < most; count++) {
    const fresh = deepAll(root, PRESSABLE).filter(
      (each) => !done.has(kindOf(each)) && !each.disabled && each.checkVisibility(),
    );
    // The last first: it is the most likely to be inside what the others would close.
    const control = fresh.at(-1);
    if (!control) return;
    done.add(kindOf(control));
    control.click();
    await settled(root);
    look();
  }
}

/** Opens the tooltips, views and downloads of `root`, and calls `look` at each thing that it shows. */
export async function explore(root: Element, look: () => void, most?: number): Promise<void> {
  await settled(root);
  look();
  await hover(root, look);
  await tryKeys(root, look);
  await settled(root);
  await pressAll(root, look, { most });
}

export const TABS = ['evidence', 'details', 'relations', 'execution', 'changes', 'prompt'];

/** Selects each step, and in an element that has tabs opens each of them. The reader's picks of others are declined. */
export async function visitSteps(widget: any, ids: string[], visit: () => unknown): Promise<void> {
  const keepPlace = (event: any) => ('step' in event.detail || 'tab' in event.detail) && event.preventDefault();
  widget.addEventListener('oap-select', keepPlace);
  for (const step of ids) {
    for (const tab of 'tab' in widget ? TABS : [undefined]) {
      Object.assign(widget, { step }, tab && { tab });
      await settled(widget);
      await visit();
    }
  }
  widget.removeEventListener('oap-select', keepPlace);
}
