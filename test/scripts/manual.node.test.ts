import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';

const manual = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const pages = ['README.md', 'CHANGELOG.md', 'locales/README.md', 'test/real-oap/README.md', ...manual];

const matches = (page: string, pattern: RegExp) => [...readFileSync(page, 'utf8').matchAll(pattern)];
const anchorsOf = (page: string) =>
  matches(page, /^#+ (.*)/gm).map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksOf = (page: string) =>
  matches(page, /\]\((?!https?:)([^)#]*)#?([^)]*)\)/g).map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));

it('links only to files and headings that exist', () => {
  const broken = pages
    .flatMap(linksOf)
    .filter(({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)));
  assert.deepEqual(broken, []);
});

it('leads from the README to every page of the manual', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  assert.deepEqual(
    manual.filter((page) => !linked.includes(page)),
    [],
  );
});
