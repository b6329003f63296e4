// Showing a widget, waiting for it and using it, in a browser test.
import { fixture } from '@open-wc/testing';
import { all, deepAll, describeStatuses, find } from './dom.js';
import { until } from './wait.js';

// Taken now, since some tests replace the page's own.
const { setTimeout, requestAnimationFrame } = window;

/** Ends just after the next paint. */
export const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export const reaches = (widget, status: string) =>
  until(
    () => widget.status === status,
    () => `status ${status}, but it is ${describeStatuses(widget)}`,
  );

/** Waits until no widget's status is `loading`. */
export const loaded = (...widgets) => until(() => widgets.every(({ status }) => status !== 'loading'), 'still loading');

/** Waits for a widget's update and three frames: after a jump, a list draws the rows around those in view later. */
export async function drawn(widget) {
  while (!(await widget.updateComplete));
  for (let count = 0; count < 3; count++) await frame();
}

const isBusy = (element: any) =>
  element.isUpdatePending ||
  element.status === 'loading' ||
  element.status === 'streaming' ||
  element.matches('.file-task[data-state=loading], .spinner');

/** Waits until nothing at or below `root` is loading, streaming or updating, before and after a paint. */
export async function settled(root: Element): Promise<void> {
  const isQuiet = () => !deepAll(root).some(isBusy);
  do {
    await until(isQuiet, () => describeStatuses(root));
    await frame();
  } while (!isQuiet());
}

/**
 * Shows `markup` until the test ends, and waits for its widgets. `widget` is the first of them.
 * @param backend From `sampleOap`. With it, `scope` is an `<oap-scope>` that reads from it, and else a `<div>`.
 * @param inputs Properties for the first widget.
 * @param isShown What to wait for in each widget.
 */
export async function mount(
  markup: string,
  { backend = undefined, inputs = {}, isShown = (widget) => widget.status !== 'loading' } = {},
) {
  const scope: any = await fixture(backend ? `<oap-scope endpoint="${backend.endpoint}"></oap-scope>` : '<div></div>');
  if (backend) scope.fetch = backend.fetch;
  scope.innerHTML = markup;
  const widgets = [...scope.querySelectorAll('*')].filter((element) => 'status' in element);
  Object.assign(widgets[0] ?? {}, inputs);
  await until(
    () => widgets.every(isShown),
    () => `${isShown}, but saw ${describeStatuses(scope)}`,
  );
  return { scope, widgets, widget: widgets[0] };
}

/** An `isShown` for `mount`. */
export const hasStatus =
  (...statuses: string[]) =>
  (widget) =>
    statuses.includes(widget.status);

/** Clicks an element of a widget, or what a selector finds there, and waits for the result to be drawn. */
export async function click(widget, target: string | HTMLElement) {
  (typeof target === 'string' ? find(widget, target) : target).click();
  while (!(await widget.updateComplete));
  await loaded(widget);
  await drawn(widget);
}

/** Waits for the button or summary that starts with a label, then focuses and clicks it. */
export async function clickLabel(widget, label: string) {
  const control = await until(
    () => all(widget, 'button, summary').find(({ textContent }) => textContent.trim().startsWith(label)),
    `a control named "${label}"`,
  );
  control.focus();
  control.click();
  await widget.updateComplete;
}

/**
 * Presses a key on an element, and says whether the key was left to the host. In a widget, the key goes to what
 * has the focus, or else to its plot, grid or scroller.
 */
export function press(target, key: string, modifiers: KeyboardEventInit = {}): boolean {
  const root = target.shadowRoot;
  const receiver = root ? (root.activeElement ?? root.querySelector('.plot, [role=grid], .scroller')) : target;
  const init = { key, bubbles: true, composed: true, cancelable: true, ...modifiers };
  return receiver.dispatchEvent(new KeyboardEvent('keydown', init));
}
