// The inputs that every widget reads, but that do not change what it asks of OAP.
import { parseKeyword, parseRefreshMs, parseTimeZone } from '../../../src/inputs/parse.js';
import type { Surroundings } from '../host/surroundings.js';
import type { InputsElement } from './inputs-element.js';

const parseTheme = (theme: string) => parseKeyword('theme', theme, ['auto', 'light', 'dark']);

/** Throws for the first that cannot be read. */
export function checkSettings({ theme, timeZone, refresh }: InputsElement): void {
  parseTheme(theme);
  parseTimeZone(timeZone);
  parseRefreshMs(refresh);
}

/** Reads an input where a bad value must not throw, such as in a heading. The load reports the bad value. */
export function unlessInvalid<Value>(parse: () => Value): Value | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

/** The classes that give a `.frame` its colours. A theme that differs from the page's needs its own background. */
export function themeClasses(element: InputsElement & { surroundings: Surroundings }): string {
  const { look } = element.surroundings;
  const asked = unlessInvalid(() => parseTheme(element.theme)) ?? 'auto';
  const theme = asked === 'auto' ? look.theme : asked;
  return `${theme}${theme === look.inheritedTheme ? '' : ' own-background'}${look.isSolid ? ' solid' : ''}`;
}
