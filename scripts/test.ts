// Runs the tests: all the quick ones, those of hosts (`--hosts`), or the files and folders named.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { parseArgs } from 'node:util';
import { chromePath } from './browser.js';
import { buildLocales } from './build-locales.js';
import { runBrowserTests } from './test/browser-tests.js';
import { runNodeTests } from './test/node-tests.js';
import { Report } from './test/report.js';

/** These put the built files into a host: a page, another browser, a proxy, a wiki, a framework or an install. */
const HOST_TESTS = ['package/', 'hosts/', 'demo/site'];
/** The slowest tests start first, so that the run does not end with one of them alone. */
const SLOW_TESTS = ['robustness/', 'locales/', 'demo/site'];

const isAmong = (prefixes: string[], path: string) => prefixes.some((prefix) => path.startsWith(join('test', prefix)));

const { values, positionals } = parseArgs({ options: { hosts: { type: 'boolean' } }, allowPositionals: true });
const named = positionals.map((path) => normalize(path));
const isWanted = (path: string) =>
  named.length > 0 ? named.some((prefix) => path.startsWith(prefix)) : isAmong(HOST_TESTS, path) === !!values.hosts;

/** Passes over the thousands of files that Backstage's test installs. */
const filesIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules')
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)));

const files = filesIn('test')
  .filter(isWanted)
  .sort()
  .sort((a, b) => Number(isAmong(SLOW_TESTS, b)) - Number(isAmong(SLOW_TESTS, a)));
const nodeFiles = files.filter((path) => path.endsWith('.node.test.ts'));
const browserFiles = files.filter((path) => path.endsWith('.browser.test.ts'));
if (nodeFiles.length + browserFiles.length === 0) throw new Error(`No tests match ${named.join(', ')}`);

process.env.CHROME_PATH = await chromePath();

buildLocales();
const report = new Report([...nodeFiles, ...browserFiles]);

async function builds(): Promise<boolean> {
  const build = spawn(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
  await once(build, 'close');
  return build.exitCode === 0;
}

/** Some of these drive the built files. A run of named files uses the build that is there. */
async function buildAndRunNodeTests(): Promise<void> {
  if (named.length > 0 || (await builds())) await runNodeTests(nodeFiles, report);
}

// The browser tests bundle the source themselves, so they need not wait for the build.
await Promise.all([buildAndRunNodeTests(), runBrowserTests(browserFiles, report)]);
process.exit((await report.close()) ? 0 : 1);
