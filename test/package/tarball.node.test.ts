import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { it } from 'node:test';
import { scratchFolder } from '../hosts/recipes.js';
import { checkInstalled, run } from './consumer.js';

it('installs from a tarball', async (t) => {
  assert.ok(existsSync('dist/browser/THIRD-PARTY-NOTICES.txt'), 'This needs a whole build: npm run build');
  // A copy with no scripts, since `prepare` would rebuild dist/ under the other tests.
  const copy = scratchFolder(t);
  for (const path of ['dist', 'demo', 'docs', 'LICENSE', 'NOTICE'])
    cpSync(path, `${copy}/${path}`, { recursive: true });
  writeFileSync(
    `${copy}/package.json`,
    JSON.stringify({ ...JSON.parse(readFileSync('package.json', 'utf8')), scripts: {} }),
  );
  const tarball = run(copy, 'npm', 'pack', '--silent').trim();
  await checkInstalled(t, scratchFolder(t), `${copy}/${tarball}`);
});
