export interface FileResult {
  file: string;
  passed: number;
  failed: number;
  skipped: number;
  durationMs: number;
  /** What went wrong. A file that could not load has this and no failed test. */
  failure?: string;
  /** What the file printed, such as warnings. */
  output: string;
}

const write = (text: string) => new Promise((resolve) => process.stdout.write(`${text}\n`, resolve));
const indented = (text: string) => text.trim().replace(/^(?=.)/gm, '      ');
const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

function counts(results: FileResult[]): string {
  return (['passed', 'failed', 'skipped'] as const)
    .map((kind) => ({ kind, count: results.reduce((sum, result) => sum + result[kind], 0) }))
    .filter(({ kind, count }) => count > 0 || kind === 'passed')
    .map(({ kind, count }) => `${count} ${kind}`)
    .join(', ');
}

const headline = (result: FileResult) =>
  `${result.failure === undefined ? 'ok  ' : 'FAIL'}  ${result.file} (${counts([result])}, ${seconds(result.durationMs)})`;

/** Plain text: a line for each file as it ends, with what failed in it, and then the failed files and the counts. */
export class Report {
  readonly #results: FileResult[] = [];
  readonly #unreported: Set<string>;

  constructor(files: string[]) {
    this.#unreported = new Set(files);
  }

  add(result: FileResult): void {
    this.#results.push(result);
    this.#unreported.delete(result.file);
    const details = [result.failure ?? '', result.output].map(indented).filter(Boolean);
    void write([headline(result), ...details.map((text) => `      ${text.trim()}\n`)].join('\n'));
  }

  /** Says whether every file ran and passed. */
  async close(): Promise<boolean> {
    for (const file of [...this.#unreported]) {
      this.add({ file, passed: 0, failed: 0, skipped: 0, durationMs: 0, failure: 'It did not run.', output: '' });
    }
    const failed = this.#results.filter(({ failure }) => failure !== undefined);
    const total = this.#results.length;
    const verdict = failed.length > 0 ? `FAILED in ${failed.length} of ${total} files` : `PASSED in ${total} files`;
    const closing = `${verdict}: ${counts(this.#results)}, ${seconds(performance.now())}`;
    await write(['', ...failed.map(headline), closing].join('\n'));
    return failed.length === 0;
  }
}
