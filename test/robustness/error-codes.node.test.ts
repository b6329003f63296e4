import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';

const unique = (matches: Iterable<RegExpMatchArray>) => [...new Set([...matches].map(([, code]) => code))].sort();

it('the docs explain every error code, and no other', () => {
  const source = ['src', 'components']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)))
    // The gateway's refusals all reach a widget as `refused`.
    .filter((path) => path.endsWith('.ts') && !path.startsWith(join('src', 'gateway')))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
  const lists = readFileSync('docs/errors.md', 'utf8').split('## Error codes')[1];
  const terms = lists.match(/^- [^:]+/gm).join();
  assert.deepEqual(
    unique(terms.matchAll(/`([^`]+)`/g)),
    unique(source.matchAll(/(?:WidgetError|super)\(\s*'([^']+)'/g)),
  );
});
