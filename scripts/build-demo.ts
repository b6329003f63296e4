import { build } from 'esbuild';
import { readdirSync, rmSync } from 'node:fs';

/** Writes the scripts and styles of the demo pages. */
export async function buildDemo(): Promise<void> {
  rmSync('dist/demo', { recursive: true, force: true });
  await build({
    entryPoints: readdirSync('demo/pages')
      .filter((file) => /\.(ts|css)$/.test(file))
      .map((file) => `demo/pages/${file}`),
    outdir: 'dist/demo',
    bundle: true,
    format: 'iife',
    target: 'es2022',
  });
}
