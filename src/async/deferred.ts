import type { Phrase } from '../text/locale.js';
import { WidgetError } from '../widget-error.js';

export const SCRIPT_FAILED: Phrase = ({ msg }) =>
  msg('The script for this view could not be loaded. Check the network, then reload the page.');

/**
 * Code that is fetched when it is first needed, and can be used without waiting from then on. Every dynamic import
 * of a widget goes through one, since a script can be out of reach at any time: offline, or after a redeploy.
 */
export class Deferred<Module> {
  /** The last attempt failed. */
  hasFailed = false;
  #module?: Module;

  constructor(readonly importModule: () => Promise<Module>) {}

  get isLoaded(): boolean {
    return this.#module !== undefined;
  }

  /** Read it only once it has loaded. */
  get module(): Module {
    return this.#module!;
  }

  /** For code that the widget can show nothing without. Call it in the widget's `load`, which reports the failure. */
  async load(): Promise<Module> {
    const module = await this.tryLoad();
    if (!module) throw new WidgetError('script-failed', SCRIPT_FAILED);
    return module;
  }

  /** For code that only one feature needs. Resolves to undefined on failure, which that feature must show itself. */
  async tryLoad(): Promise<Module | undefined> {
    const module = this.#module ?? (await this.importModule().catch(() => undefined));
    this.#module ??= module;
    this.hasFailed = !this.isLoaded;
    return this.#module;
  }
}
