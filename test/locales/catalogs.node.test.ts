import { readConfigFileAndWriteSchema } from '@lit/localize-tools/lib/config.js';
import { RuntimeLitLocalizer } from '@lit/localize-tools/lib/modes/runtime.js';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readUnits, targetLocales, xliffPath } from '../../scripts/xliff.js';
import { translatorFor } from '../../src/text/translator.js';

const EXTRACT = 'Run `npm run locales:extract`, then give each new message a <target> (locales/README.md).';
/** Flags, attributes with a value, tag and module names, status codes and `endpoint`, which readers type or look up. */
const VERBATIM = /--[a-z-]+|\b[a-z]+="[^"]*"|\b(?:oap|conversation|ai)-[a-z-]+|\(\d{3}\)|\bendpoint\b|asz\.view/g;

const textOf = ({ strings, values }) => String.raw({ raw: strings }, ...values.map((index) => `{${index}}`));
const placeholdersOf = ({ values }) => values.toSorted().join();
const assertNone = (faults: string[], advice: string) =>
  assert.ok(faults.length === 0, `${advice}\n${faults.map((fault) => `  ${fault}`).join('\n')}`);

const localizer = new RuntimeLitLocalizer(readConfigFileAndWriteSchema('lit-localize.json'));
const { messages, errors } = localizer.extractSourceMessages();
const inSource = messages.map(
  ({ name, contents }) =>
    `${name} ${contents.map((part) => (typeof part === 'string' ? part : `{${part.index}}`)).join('')}`,
);

it('can extract every message', () => {
  const faults = errors.map(({ file, messageText }) => `${file?.fileName}: ${messageText}`);
  assertNone(faults, 'Run `npm run locales:extract` to see these in place.');
  assert.ok(inSource.some((message) => message.endsWith(' Retry')));
});

for (const code of targetLocales) {
  describe(xliffPath(code), () => {
    const units = readUnits(xliffPath(code));
    const translated = units.filter(({ target }) => target);
    const nameOf = ({ id, source }) => `${id} ${textOf(source)}`;

    it('has the messages that the source has, and no others', () => {
      const inFile = units.map(nameOf);
      const missing = inSource.filter((message) => !inFile.includes(message)).map((message) => `missing: ${message}`);
      const stale = inFile.filter((message) => !inSource.includes(message)).map((message) => `stale: ${message}`);
      assertNone([...missing, ...stale], EXTRACT);
    });

    it('translates every message', () => {
      assertNone(units.filter(({ target }) => !target).map(nameOf), 'Give these a <target> (locales/README.md).');
    });

    it('keeps every placeholder', () => {
      const wrong = translated.filter(({ source, target }) => placeholdersOf(source) !== placeholdersOf(target));
      assertNone(wrong.map(nameOf), 'Copy each <x> of the <source> into the <target>, once.');
    });

    it('keeps flags, attribute names and status codes', () => {
      const lost = translated.flatMap((unit) =>
        (textOf(unit.source).match(VERBATIM) ?? [])
          .filter((word) => !textOf(unit.target).includes(word.replace(/[()]/g, '')))
          .map((word) => `${word} in ${nameOf(unit)}`),
      );
      assertNone(lost, 'Leave these untranslated.');
    });

    it('is what `msg` finds at run time, with the values in their places', async () => {
      const msg = translatorFor((await import(`#locales/${code}`)).templates);
      const shown = ({ strings, values }) =>
        msg(values.length > 0 ? { strTag: true, strings, values: values.map((index) => `{${index}}`) } : strings[0]);
      assertNone(
        translated.filter(({ source, target }) => shown(source) !== textOf(target)).map(nameOf),
        'These are not found under their ids. Two values need a word or a sign between them, and `msg` takes no `id`.',
      );
    });
  });
}
