// Runs publint and "Are the types wrong?" on the last full build, as npm packs it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { elementTags } from './build-browser.js';
import { packInto } from './package/pack.js';

const passes = (...command: string[]) =>
  spawnSync('npx', ['--no', '--', ...command], { stdio: 'inherit' }).status === 0;

const folder = mkdtempSync(join(tmpdir(), 'oap-package-'));
try {
  const tarball = packInto(folder);
  const results = [
    passes('publint', 'run', tarball, '--strict'),
    // It cannot find the tags behind the `./*` export by itself.
    passes(
      'attw',
      tarball,
      '--profile',
      'esm-only',
      '--format',
      'ascii',
      '--no-color',
      '--include-entrypoints',
      ...elementTags(),
    ),
  ];
  process.exitCode = results.every(Boolean) ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
