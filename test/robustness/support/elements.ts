// The list of elements that drives the sweeps. Whatever `components/all.ts` exports is in it.
import * as exported from '../../../components/all.js';
import { ConversationWidget } from '../../../components/shared/conversation/conversation-widget.js';
import { LayoutElement } from '../../../components/shared/base/layout.js';

const classes = Object.values(exported).filter((value: any) => value.prototype instanceof HTMLElement) as any[];
const tagsOf = (test: (prototype: any) => boolean) =>
  classes.filter(({ prototype }) => test(prototype)).map((each) => customElements.getName(each));

/** Every element that shows something. */
export const TAGS = tagsOf((prototype) => 'reload' in prototype);
export const LAYOUT_TAGS = tagsOf((prototype) => prototype instanceof LayoutElement);
export const VIEW_TAGS = tagsOf((prototype) => prototype instanceof ConversationWidget);
/** The views, and the layouts made of them. */
export const CONVERSATION_TAGS = [...VIEW_TAGS, ...LAYOUT_TAGS.filter((tag) => tag.startsWith('conversation-'))];

export function create(tag: string, attributes: Record<string, string> = {}, owner = document): any {
  const element = owner.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** An empty scope on the page, which reads from an in-page backend. `clearPage` takes it away. */
export function addScope({ endpoint, fetch }, attributes: Record<string, string> = {}): any {
  const scope = Object.assign(create('oap-scope', { endpoint, ...attributes }), { fetch });
  const box = create('main', { class: 'stage' });
  box.style.width = '1000px';
  box.append(scope);
  document.body.append(box);
  return scope;
}

/** One element under a scope of its own, which holds the attributes. */
export function addWidget(tag: string, backend, attributes: Record<string, string> = {}): any {
  return addScope(backend, attributes).appendChild(create(tag));
}

export function clearPage(): void {
  for (const box of document.querySelectorAll('.stage')) box.remove();
}
