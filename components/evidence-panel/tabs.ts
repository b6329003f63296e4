import { html, nothing } from 'lit';
import type { StepContext } from './context.js';
import { type Tab, TABS } from './tab-names.js';

/** The index that a key leads to. Arrows follow the writing direction. */
function indexAfterKey({ key, currentTarget }: KeyboardEvent, index: number): number | undefined {
  const forward = (currentTarget as Element).matches(':dir(rtl)') ? -1 : 1;
  const moves: Record<string, number> = { ArrowRight: index + forward, ArrowLeft: index - forward, Home: 0, End: -1 };
  return Object.hasOwn(moves, key) ? (moves[key] + TABS.length) % TABS.length : undefined;
}

/** Each tab counts what it holds, so that a reader need not open the empty ones. */
export function tabList({ locale, node, evidence, relations }: StepContext, current: Tab, select: (tab: Tab) => void) {
  const { msg } = locale;
  const records = (role: string) => evidence.filter((entry) => entry.role === role).length;
  const labels: Record<Tab, [name: string, count?: number]> = {
    evidence: [msg('Evidence')],
    details: [msg('Details')],
    relations: [msg('Relations'), relations.length],
    execution: [msg('Execution'), records('execution')],
    changes: [msg('Changes'), records('change')],
    prompt: [msg('Prompt'), node.provider_bodies?.length],
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const buttons = [...(event.currentTarget as Element).children] as HTMLElement[];
    const index = indexAfterKey(event, buttons.indexOf(event.target as HTMLElement));
    if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    buttons[index].focus({ preventScroll: true });
    select(TABS[index]);
  };
  const tabView = (tab: Tab) => {
    const [name, count] = labels[tab];
    return html`<button
      type="button"
      role="tab"
      id="tab-${tab}"
      aria-controls="panel"
      aria-selected=${tab === current}
      tabindex=${tab === current ? 0 : -1}
      @click=${() => select(tab)}
    >
      ${name}${count ? html`<span class="count">${locale.number(count)}</span>` : nothing}
    </button>`;
  };
  return html`<div
    class="tabs"
    part="tabs"
    role="tablist"
    aria-label=${msg('Views of this step')}
    @keydown=${onKeyDown}
  >
    ${TABS.map(tabView)}
  </div>`;
}
