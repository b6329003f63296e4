import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import type { FileResult, Report } from './report.js';

/** Ends a file that hangs, so that the run still reports. */
const FILE_TIMEOUT_MS = 600_000;

function runFile(file: string): Promise<FileResult> {
  const startMs = performance.now();
  const args = ['--import', 'tsx', '--disable-warning=ExperimentalWarning', '--test-reporter=spec', file];
  return new Promise((resolve) => {
    execFile(process.execPath, args, { timeout: FILE_TIMEOUT_MS, maxBuffer: Infinity }, (error, stdout, stderr) => {
      const text = stripVTControlCharacters(stdout);
      const count = (name: string) => Number(new RegExp(`^ℹ ${name} (\\d+)$`, 'm').exec(text)?.[1] ?? 0);
      resolve({
        file,
        passed: count('pass'),
        failed: count('fail') + count('cancelled'),
        skipped: count('skipped') + count('todo'),
        durationMs: performance.now() - startMs,
        // The spec reporter repeats the failures under this heading. A crash leaves no such list.
        failure: error ? text.split('✖ failing tests:').at(-1) : undefined,
        output: stripVTControlCharacters(stderr),
      });
    });
  });
}

/** Runs each file in a process of its own, as many at a time as there are cores. */
export async function runNodeTests(files: string[], report: Report): Promise<void> {
  const queue = files.values();
  const work = async () => {
    for (const file of queue) report.add(await runFile(file));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
