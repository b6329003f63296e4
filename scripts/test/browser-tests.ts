import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { FileResult, Report } from './report.js';

/** Runs the files in Chromium, as `web-test-runner.config.js` sets it up. */
export async function runBrowserTests(files: string[], report: Report): Promise<void> {
  if (files.length === 0) return;
  const runner = fork('node_modules/@web/test-runner/dist/bin.js', files, {
    execArgv: ['--import', 'tsx'],
    // Its own output is a progress display, with cursor codes even where there is no terminal.
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  runner.on('message', (result: FileResult) => report.add(result));
  await once(runner, 'close');
}
