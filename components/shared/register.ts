import { OapScope } from '../oap-scope/oap-scope.js';

function defineOnce(tag: string, element: CustomElementConstructor): void {
  const registry = globalThis.customElements as CustomElementRegistry | undefined;
  if (!registry?.get(tag)) registry?.define(tag, element);
}

/** Defines an element, unless another copy did or there is no DOM. Scopes come first, so that widgets find them. */
export function register(tag: string, element: CustomElementConstructor): void {
  defineOnce('oap-scope', OapScope);
  defineOnce(tag, element);
}
