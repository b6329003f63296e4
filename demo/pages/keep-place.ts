// Widgets never touch the URL. This is all that a host needs to keep the reader's place in it.
import type {} from '../../components/all.js';

/** Back returns through these. An input comes after those whose change would clear it. */
const PLACES = ['service', 'instance', 'from', 'to', 'conversation', 'conversationInstance'] as const;
/** These are kept too, but Back does not stop at every step. */
const DETAILS = ['compare', 'tool', 'step', 'since', 'until'] as const;

const scope = document.querySelector('oap-scope')!;
const explorer = document.querySelector('conversation-explorer');
const valueOf = (name: (typeof PLACES | typeof DETAILS)[number]) => String(scope[name]);
const defaults = new Map([...PLACES, ...DETAILS].map((name) => [name, valueOf(name)]));

function showUrl(): void {
  const query = new URLSearchParams(location.search);
  if (scope.src) scope.src = '';
  for (const [name, byDefault] of defaults) {
    const value = query.get(name) ?? byDefault;
    if (value !== valueOf(name)) Object.assign(scope, { [name]: value });
  }
  if (explorer) explorer.tab = query.get('tab') ?? 'evidence';
}

function writeUrl(tab?: string): void {
  const [before, url] = [new URL(location.href), new URL(location.href)];
  for (const [name, byDefault] of defaults) {
    if (valueOf(name) === byDefault) url.searchParams.delete(name);
    else url.searchParams.set(name, valueOf(name));
  }
  if (tab && explorer) url.searchParams.set('tab', tab);
  if (PLACES.some((name) => url.searchParams.get(name) !== before.searchParams.get(name)))
    history.pushState(null, '', url);
  else if (url.href !== before.href) history.replaceState(null, '', url);
}

// Both events come just before the change, since a host may cancel it.
scope.addEventListener('oap-select', ({ detail }) => queueMicrotask(() => writeUrl(detail.tab)));
scope.addEventListener('oap-range', () => queueMicrotask(writeUrl));
addEventListener('popstate', showUrl);
// A conversation opens where the reader is looking, so the page must not move afterwards.
history.scrollRestoration = 'manual';
showUrl();
