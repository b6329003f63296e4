import { html, type TemplateResult } from 'lit';
import { SCRIPT_FAILED, type Deferred } from '../../../src/async/deferred.js';
import type { Locale } from '../../../src/text/locale.js';
import { icon } from './icons.js';

/** A button whose menu or dialog is loaded on the first click. */
export function lazyButton<Module>(
  locale: Locale,
  look: { label: string; path: string; popup: 'menu' | 'dialog'; isEnabled?: boolean },
  code: Deferred<Module>,
  open: (module: Module, button: HTMLElement) => unknown,
): TemplateResult {
  const onClick = async (event: Event) => {
    const button = event.currentTarget as HTMLButtonElement;
    // While its popup is open, the browser closes that.
    if (button.popoverTargetElement) return;
    event.preventDefault();
    const module = await code.tryLoad();
    button.setCustomValidity(module ? '' : SCRIPT_FAILED(locale));
    if (!module) button.reportValidity();
    else if (button.isConnected && !button.popoverTargetElement) open(module, button);
  };
  return html`<button
    class="quiet opens-${look.popup}"
    title=${look.label}
    aria-label=${look.label}
    aria-haspopup=${look.popup}
    ?disabled=${look.isEnabled === false}
    @click=${onClick}
  >
    ${icon(look.path)}
  </button>`;
}
