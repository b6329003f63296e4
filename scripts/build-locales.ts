import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readUnits, targetLocales, xliffPath, type Template } from './xliff.js';

/** The forms that @lit/localize's `msg` looks up: a string, or what its `str` tag returns. */
const toEntry = ({ strings, values }: Template) => (values.length > 0 ? { strTag: true, strings, values } : strings[0]);

/**
 * Turns the XLIFF files into one module each. `lit-localize build` would do the same, but first type-checks the
 * whole project, which takes seconds. A message with no translation is left out, and so shows in English.
 */
export function buildLocales(): void {
  mkdirSync('locales/generated', { recursive: true });
  for (const code of targetLocales) {
    const entries = readUnits(xliffPath(code)).flatMap(({ id, target }) => (target ? [[id, toEntry(target)]] : []));
    const templates = JSON.stringify(Object.fromEntries(entries));
    const [path, text] = [`locales/generated/${code}.js`, `export const templates = ${templates};\n`];
    // Tests bundle these files while the build runs, and must not find one half written.
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
  }
}
