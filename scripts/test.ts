// Runs every test, or only the files and folders named on the command line.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { chromePath } from './browser.js';
import { buildLocales } from './build-locales.js';

const wanted = process.argv.slice(2).map((path) => normalize(path));
const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((path) => join('test', path))
  .filter((path) => wanted.length === 0 || wanted.some((prefix) => path.startsWith(prefix)))
  .sort();
const nodeTests = files.filter((path) => path.endsWith('.node.test.ts'));
const browserTests = files.filter((path) => path.endsWith('.browser.test.ts'));
if (nodeTests.length + browserTests.length === 0) throw new Error(`No tests match ${wanted.join(', ')}`);

const env = { ...process.env, CHROME_PATH: await chromePath() };
const passes = (...args: string[]) =>
  spawnSync(process.execPath, ['--import', 'tsx', ...args], { stdio: 'inherit', env }).status === 0;

// Some tests drive the built files. A run of chosen files uses the build that is there.
if (wanted.length > 0) buildLocales();
else if (!passes('scripts/build.ts')) process.exit(1);

const results = [
  nodeTests.length === 0 || passes('--test', '--test-reporter=spec', ...nodeTests),
  browserTests.length === 0 || passes('node_modules/@web/test-runner/dist/bin.js', ...browserTests),
];
process.exitCode = results.every(Boolean) ? 0 : 1;
