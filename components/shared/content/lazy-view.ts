import { html } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Locale } from '../../../src/locale.js';
import { note, problem } from './note.js';

type Load = () => Promise<unknown>;
type LazyArguments = [locale: Locale, load: Load, draw: (module: unknown) => unknown];

const modules = new Map<Load, unknown>();
const loading = new Set<Promise<unknown>>();

/** Resolves once the views that are loading their code have been drawn. */
export const lazyViewsDrawn = () => Promise.allSettled(loading);

class LazyView extends AsyncDirective {
  #arguments!: LazyArguments;
  #requested?: Load;
  #failed = false;

  readonly #load = () => {
    const [, load] = this.#arguments;
    [this.#requested, this.#failed] = [load, false];
    const drawn = load()
      .then((module) => modules.set(load, module))
      .catch(() => (this.#failed = true))
      .then(() => this.isConnected && this.setValue(this.render(...this.#arguments)))
      .finally(() => loading.delete(drawn));
    loading.add(drawn);
  };

  render(...lazyArguments: LazyArguments) {
    const [{ msg }, load, draw] = (this.#arguments = lazyArguments);
    if (modules.has(load)) return draw(modules.get(load));
    if (load !== this.#requested) this.#load();
    if (!this.#failed) return note(msg('Loading…'));
    return problem(
      msg('The script for this view could not be loaded. Try again, or reload the page.'),
      html`<button type="button" @click=${this.#load}>${msg('Retry')}</button>`,
    );
  }
}

/** Draws with a module that is imported when it is first needed. `load` must be the same function every time. */
export const lazyView = directive(LazyView) as <Module>(
  locale: Locale,
  load: () => Promise<Module>,
  draw: (module: Module) => unknown,
) => unknown;
