import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { rollup } from 'rollup';
import { applyPatches, PATCHES } from '../../scripts/library-patches.js';
import { libraryPatches } from '../../scripts/rollup-plugins.js';

test('each patch throws once its library has changed', () => {
  for (const [file, patches] of Object.entries(PATCHES)) {
    const code = readFileSync(file, 'utf8');
    assert.notEqual(applyPatches(file, code), code);
    for (const [original] of patches) {
      assert.throws(() => applyPatches(file, code.replace(original, '')), /no longer holds/, String(original));
    }
  }
});

test('a build that does not meet a patched file stops', async () => {
  await assert.rejects(
    rollup({ input: 'scripts/prepare.js', external: /^node:/, plugins: [libraryPatches()] }),
    /no longer bundled/,
  );
});
