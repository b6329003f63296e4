// `npm run test:oap`
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const passes = (...args) =>
  spawnSync(process.execPath, ['--import', 'tsx', ...args], { stdio: 'inherit' }).status === 0;

process.exitCode = passes('--test-reporter=spec', join(import.meta.dirname, 'own-server.ts')) ? 0 : 1;
