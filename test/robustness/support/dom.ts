// Reading and driving any element from outside, through its shadow roots.

// Taken now, since tests replace the page's own.
const { setTimeout, requestAnimationFrame } = window;
const PATIENCE_MS = 20_000;

export const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));
export const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Waits for a condition. `what` names it, or describes what was seen in its place. */
export async function until(holds: () => unknown, what: string | (() => string)): Promise<void> {
  const endMs = performance.now() + PATIENCE_MS;
  while (!holds()) {
    if (performance.now() > endMs) throw new Error(`Gave up waiting: ${typeof what === 'string' ? what : what()}`);
    await pause(5);
  }
}

/** `root` and every element inside it that matches. */
export function findAll(root: Element, selector = '*'): any[] {
  const found = [];
  const visit = (element: Element) => {
    if (element.matches(selector)) found.push(element);
    for (const child of [...(element.shadowRoot?.children ?? []), ...element.children]) visit(child);
  };
  visit(root);
  return found;
}

/** The text of all that is not hidden, or otherwise `skipped`. */
export function textOf(node: any, skipped = '[hidden]'): string {
  const read = (each: any): string => {
    if (each.nodeType === Node.TEXT_NODE) return each.data;
    return each.matches?.(skipped)
      ? ''
      : [...(each.shadowRoot?.childNodes ?? []), ...each.childNodes].map(read).join('');
  };
  return read(node).replace(/\s+/g, ' ').trim();
}

export const buttonNamed = (root: Element, name: string) =>
  findAll(root, 'button').find((button) => button.checkVisibility() && textOf(button) === name);

/** The widgets and layouts at or below `root`. */
export const widgetsIn = (root: Element) => findAll(root).filter((element) => 'reload' in element);

export const describeStatuses = (root: Element) =>
  widgetsIn(root)
    .map(({ localName, status, error }) => `${localName}: ${status} ${error?.code ?? ''}`)
    .join(', ');

const isBusy = (element: any) =>
  element.isUpdatePending ||
  element.status === 'loading' ||
  element.status === 'streaming' ||
  element.matches('.file-task[data-state=loading], .spinner');

/** Waits until nothing at or below `root` is loading, before and after a paint. */
export async function settled(root: Element): Promise<void> {
  const isQuiet = () => !findAll(root).some(isBusy);
  do {
    await until(isQuiet, () => describeStatuses(root));
    await frame();
  } while (!isQuiet());
}
