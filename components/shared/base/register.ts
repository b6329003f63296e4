import { ENGLISH } from '../../../src/text/locale.js';
import { OapScope } from '../../oap-scope/oap-scope.js';

// A page's first use of `Intl` loads locale data for about 12 ms. Doing it now, while the first request is on its way,
// keeps that time from delaying the first picture.
if (globalThis.customElements) setTimeout(() => [ENGLISH.number(0), ENGLISH.dateFormat(undefined, {})], 5);

function defineOnce(tag: string, element: CustomElementConstructor): void {
  const registry = globalThis.customElements as CustomElementRegistry | undefined;
  if (!registry?.get(tag)) registry?.define(tag, element);
}

/** Defines an element, unless another copy did or there is no DOM. Scopes come first, so that widgets find them. */
export function register(tag: string, element: CustomElementConstructor): void {
  defineOnce('oap-scope', OapScope);
  defineOnce(tag, element);
}
