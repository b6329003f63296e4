import { WidgetError } from '../../src/widget-error.js';

/** Code that is fetched when it is first needed, and can be used without waiting from then on. */
export class Deferred<Module> {
  #module?: Module;

  constructor(readonly importModule: () => Promise<Module>) {}

  /** Read it only once `load` has resolved. */
  get module(): Module {
    return this.#module!;
  }

  async load(): Promise<Module> {
    try {
      return (this.#module ??= await this.importModule());
    } catch {
      throw new WidgetError('script-failed', ({ msg }) =>
        msg('The script for this view could not be loaded. Check the network, then reload the page.'),
      );
    }
  }
}
