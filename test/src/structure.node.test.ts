// Rules about how the source is put together, which no single file shows.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { test } from 'node:test';

const sources = new Map(
  ['src', 'components']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name.replaceAll(sep, '/')}`))
    .filter((path) => path.endsWith('.ts'))
    .map((path) => [path, readFileSync(path, 'utf8')]),
);

/** Imports of types and dynamic imports count too: a reader has to follow them all the same. */
const importsOf = (path: string, source: string) =>
  [...source.matchAll(/\b(?:from |import |import\()'(\.[^']*)\.js'/g)].map(([, target]) =>
    posix.join(posix.dirname(path), `${target}.ts`),
  );

function findCycles(files: Map<string, string>): string[] {
  const cycles = [];
  const finished = new Set();
  const visit = (path: string, trail: string[]) => {
    if (trail.includes(path)) return cycles.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
    if (finished.has(path)) return;
    for (const target of new Set(importsOf(path, files.get(path) ?? ''))) visit(target, [...trail, path]);
    finished.add(path);
  };
  for (const path of files.keys()) visit(path, []);
  return cycles;
}

test('a cycle is noticed, also through a type or a dynamic import', () => {
  const files = new Map([
    ['x/a.ts', "import type { B } from '../b.js';"],
    ['b.ts', "const a = () => import('./x/a.js');"],
  ]);
  assert.deepEqual(findCycles(files), ['x/a.ts → b.ts → x/a.ts']);
});

test('src/ and components/ have no import cycle', () => assert.deepEqual(findCycles(sources), []));

/** The modules that handle a conversation's text before it has passed `TextOutlet`. */
const UNCLEANED_MODULES =
  /^src\/conversation\/(reader\/|files\/(bytes|data-file|file-store|framing|raw-json)|prompts\/(rebuild|body-index|manifest))/;
const DECODING =
  /\b(TextDecoder|FileReader|atob|new Response)\b|\.(arrayBuffer|getReader|fetchFiles|outcome)\(|loader\.file\(/;

test('no component decodes bytes, or reaches text that has not been cleaned', () => {
  const components = [...sources].filter(([path]) => path.startsWith('components/'));
  assert.ok(components.length > 50);
  const breaches = components.flatMap(([path, source]) =>
    [...importsOf(path, source).filter((target) => UNCLEANED_MODULES.test(target)), DECODING.exec(source)?.[0]]
      .filter(Boolean)
      .map((breach) => `${path}: ${breach}`),
  );
  assert.deepEqual(breaches, []);
});
