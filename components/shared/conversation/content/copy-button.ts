import { html } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Locale } from '../../../../src/text/locale.js';
import { CHECK, COPY, icon } from '../../ui/icons.js';

const FEEDBACK_MS = 2000;

/** Pages on plain http have no `navigator.clipboard`, and a frame may be refused it, but the copy command works. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener('copy', fill, true);
  const copied = document.execCommand('copy');
  window.removeEventListener('copy', fill, true);
  return copied;
}

/** Call it from a click or key handler. Resolves to whether the browser allowed it. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** A button that gives only the start of a text says so. */
export const copyLabel = ({ msg }: Locale, isPreview = false) => (isPreview ? msg('Copy preview') : msg('Copy'));

type CopyArguments = [locale: Locale, text: string | (() => string), label?: string];

class CopyButton extends AsyncDirective {
  #arguments!: CopyArguments;
  #copied?: boolean;
  #timer?: ReturnType<typeof setTimeout>;

  readonly #copy = async () => {
    const [, text] = this.#arguments;
    this.#show(await copyText(typeof text === 'string' ? text : text()));
  };

  #show(copied?: boolean): void {
    clearTimeout(this.#timer);
    if (!this.isConnected) return;
    this.#copied = copied;
    this.setValue(this.render(...this.#arguments));
    if (copied !== undefined) this.#timer = setTimeout(() => this.#show(), FEEDBACK_MS);
  }

  protected override disconnected(): void {
    clearTimeout(this.#timer);
  }

  protected override reconnected(): void {
    this.#show();
  }

  render(...copyArguments: CopyArguments) {
    const [locale, , label = copyLabel(locale)] = (this.#arguments = copyArguments);
    const feedback = this.#copied ? locale.msg('Copied') : locale.msg('Could not copy');
    return html`<button type="button" class="quiet copy" aria-live="polite" @click=${this.#copy}>
      ${icon(this.#copied ? CHECK : COPY)}${this.#copied === undefined ? label : feedback}
    </button>`;
  }
}

/** A button that copies a text and says whether it did. */
export const copyButton = directive(CopyButton);
