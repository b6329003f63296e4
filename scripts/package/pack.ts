import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';

/** Packs the present build in an empty folder, and returns the tarball's path. `npm pack` here would build anew. */
export function packInto(folder: string): string {
  for (const path of ['dist', 'demo', 'docs', 'README.md', 'LICENSE', 'NOTICE']) {
    cpSync(path, `${folder}/${path}`, { recursive: true });
  }
  const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as object;
  writeFileSync(`${folder}/package.json`, JSON.stringify({ ...manifest, scripts: {} }));
  const name = execFileSync('npm', ['pack', '--silent', '--prefix', folder], { cwd: folder, encoding: 'utf8' });
  return `${folder}/${name.trim()}`;
}
