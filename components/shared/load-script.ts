import { WidgetError } from '../../src/widget-error.js';

/** For the `catch` of an `import()`. */
export function failToLoadScript(): never {
  throw new WidgetError('script-failed', ({ msg }) => msg('The chart code could not be loaded. Reload the page.'));
}
