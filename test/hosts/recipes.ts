import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The first block of code in `language` under a heading of the manual, so that what is tested is what is printed. */
export function recipe(heading: string, language: string): string {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const section = ['README.md', ...pages.map((name) => `docs/${name}`)]
    .flatMap((path) => readFileSync(path, 'utf8').split(/^#+ /m))
    .find((text) => text.startsWith(`${heading}\n`));
  const [, code] = new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(section) ?? [];
  assert.ok(code, `The manual has no ${language} under "${heading}"`);
  return code;
}

/** A folder outside the checkout, removed after the test. */
export function scratchFolder(t): string {
  const folder = mkdtempSync(join(tmpdir(), 'oap-agent-widgets-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
