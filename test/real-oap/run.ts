// `npm run test:oap`: our own OAP 10.1.0 with known values, or read-only checks of the server at OAP_URL.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const passes = (...args) =>
  spawnSync(process.execPath, ['--import', 'tsx', ...args], { stdio: 'inherit' }).status === 0;
const checks = join(import.meta.dirname, process.env.OAP_URL ? 'given-server.ts' : 'own-server.ts');

process.exitCode = passes('scripts/build.ts') && passes('--test-reporter=spec', checks) ? 0 : 1;
