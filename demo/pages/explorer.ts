// Widgets never touch the URL. This is all that a host needs to keep the reader's place in it.
import type {} from '../../components/all.js';

const scope = document.querySelector('oap-scope')!;
const explorer = document.querySelector('conversation-explorer')!;
const KEPT = ['service', 'conversation', 'conversationInstance', 'step', 'since', 'until', 'tab'];

function showUrl(): void {
  const query = new URLSearchParams(location.search);
  scope.service = query.get('service') ?? scope.getAttribute('service')!;
  scope.src = '';
  scope.conversation = query.get('conversation') ?? '';
  scope.conversationInstance = query.get('conversationInstance') ?? '';
  for (const name of ['step', 'since', 'until'] as const) scope[name] = query.get(name) ?? '';
  explorer.tab = query.get('tab') ?? 'evidence';
}

scope.addEventListener('oap-select', ({ detail }) => {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(detail).filter(([name]) => KEPT.includes(name))) {
    if (value) url.searchParams.set(name, String(value));
    else url.searchParams.delete(name);
  }
  // The Back button returns to the previous conversation, not through every step.
  if ('conversation' in detail) history.pushState(null, '', url);
  else if (url.href !== location.href) history.replaceState(null, '', url);
});
addEventListener('popstate', showUrl);
showUrl();
