import { html, type TemplateResult } from 'lit';
import { SCRIPT_FAILED, type Deferred } from '../../../src/async/deferred.js';
import type { Locale } from '../../../src/text/locale.js';
import { icon } from './icons.js';

/** A button's listener that needs deferred code. If that cannot be loaded, the button says so. */
export function lazyClick<Module>(
  locale: Locale,
  code: Deferred<Module>,
  act: (module: Module, button: HTMLButtonElement) => unknown,
) {
  return async ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLButtonElement;
    const module = await code.tryLoad();
    button.setCustomValidity(module ? '' : SCRIPT_FAILED(locale));
    if (!module) button.reportValidity();
    else if (button.isConnected) act(module, button);
  };
}

/** A button whose menu or dialog is loaded on the first click. */
export function lazyButton<Module>(
  locale: Locale,
  look: { label: string; path: string; popup: 'menu' | 'dialog'; isEnabled?: boolean },
  code: Deferred<Module>,
  open: (module: Module, button: HTMLElement) => unknown,
): TemplateResult {
  const openOnce = lazyClick(locale, code, (module, button) => button.popoverTargetElement ?? open(module, button));
  const onClick = (event: Event) => {
    // While its popup is open, the browser closes that.
    if ((event.currentTarget as HTMLButtonElement).popoverTargetElement) return;
    event.preventDefault();
    void openOnce(event);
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
