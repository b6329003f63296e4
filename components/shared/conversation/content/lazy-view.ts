import { html } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { SCRIPT_FAILED, type Deferred } from '../../../../src/async/deferred.js';
import type { Locale } from '../../../../src/text/locale.js';
import { note, problem } from './note.js';

type LazyArguments = [locale: Locale, code: Deferred<unknown>, draw: (module: unknown) => unknown];

const loading = new Set<Promise<unknown>>();

/** Resolves once the views that are loading their code have been drawn. */
export const lazyViewsDrawn = () => Promise.allSettled(loading);

class LazyView extends AsyncDirective {
  #arguments!: LazyArguments;
  #requested?: Deferred<unknown>;

  readonly #load = () => {
    this.#requested = this.#arguments[1];
    const drawn = this.#requested
      .tryLoad()
      .then(() => this.isConnected && this.setValue(this.render(...this.#arguments)))
      .finally(() => loading.delete(drawn));
    loading.add(drawn);
  };

  render(...lazyArguments: LazyArguments) {
    const [locale, code, draw] = (this.#arguments = lazyArguments);
    if (code.isLoaded) return draw(code.module);
    if (code !== this.#requested) this.#load();
    if (!code.hasFailed) return note(locale.msg('Loading…'));
    return problem(
      SCRIPT_FAILED(locale),
      html`<button type="button" @click=${this.#load}>${locale.msg('Retry')}</button>`,
    );
  }
}

/** Draws with deferred code. Until that has loaded, or if it cannot be, a note stands in this place alone. */
export const lazyView = directive(LazyView) as <Module>(
  locale: Locale,
  code: Deferred<Module>,
  draw: (module: Module) => unknown,
) => unknown;
