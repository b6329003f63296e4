import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

const { targetLocales } = JSON.parse(readFileSync('lit-localize.json', 'utf8')) as { targetLocales: string[] };

const changedMs = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Turns the XLIFF files into modules. Skipped while they are current, since it loads the whole compiler. */
export function buildLocales(): void {
  mkdirSync('locales/generated', { recursive: true });
  const isStale = (code: string) => changedMs(`locales/${code}.xlf`) > changedMs(`locales/generated/${code}.js`);
  if (targetLocales.some(isStale)) execFileSync('npx', ['--no', 'lit-localize', 'build'], { stdio: 'inherit' });
  for (const code of targetLocales.filter((code) => !changedMs(`locales/generated/${code}.js`))) {
    writeFileSync(`locales/generated/${code}.js`, 'export const templates = {};\n');
  }
}
