// Reading a widget from outside, in a browser test.

const tidy = (text: string) => text.replace(/\s+/g, ' ').trim();

export const find = (widget, selector: string) => widget.shadowRoot.querySelector(selector);
export const all = (widget, selector: string) => [...widget.shadowRoot.querySelectorAll(selector)];
export const button = (widget, name: string) =>
  all(widget, 'button').find((each) => (each.ariaLabel ?? each.textContent).includes(name));

/** An element's text as it is drawn. */
export const textOf = (element) => tidy(element.innerText);
export const texts = (widget, selector: string) => all(widget, selector).map(textOf);
/** All text in a widget's own shadow root, drawn or not. */
export const shadowText = (widget) => tidy(widget.shadowRoot.textContent);

/** `root` and every element inside it that matches, through all shadow roots. */
export function deepAll(root: Element, selector = '*'): any[] {
  const found = [];
  const visit = (element: Element) => {
    if (element.matches(selector)) found.push(element);
    for (const child of [...(element.shadowRoot?.children ?? []), ...element.children]) visit(child);
  };
  visit(root);
  return found;
}

/** The text of all that is not hidden, or otherwise `skipped`, through all shadow roots. */
export function deepText(node: any, skipped = '[hidden]'): string {
  const read = (each: any): string => {
    if (each.nodeType === Node.TEXT_NODE) return each.data;
    return each.matches?.(skipped)
      ? ''
      : [...(each.shadowRoot?.childNodes ?? []), ...each.childNodes].map(read).join('');
  };
  return tidy(read(node));
}

/** The visible button with exactly this text, through all shadow roots. */
export const deepButton = (root: Element, name: string) =>
  deepAll(root, 'button').find((each) => each.checkVisibility() && deepText(each) === name);

/** The widgets and layouts at or below `root`. */
export const widgetsIn = (root: Element) => deepAll(root).filter((element) => 'reload' in element);

export const describeStatuses = (root: Element) =>
  widgetsIn(root)
    .map(({ localName, status, error }) => `${localName}: ${status} ${error?.code ?? ''}`)
    .join(', ');
