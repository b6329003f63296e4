import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { it } from 'node:test';
import { packInto } from '../../scripts/package/pack.js';
import { scratchFolder } from '../hosts/recipes.js';
import { checkInstalled } from './consumer.js';

it('installs from a tarball', async (t) => {
  assert.ok(existsSync('dist/browser/THIRD-PARTY-NOTICES.txt'), 'This needs a whole build: npm run build');
  await checkInstalled(t, scratchFolder(t), packInto(scratchFolder(t)));
});
