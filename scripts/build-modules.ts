// What bundlers and Node import: one plain module for each source file, with its source map and its declarations.
import { build, type Plugin } from 'esbuild';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readPatched, UPLOT_FILE } from './library-patches.js';

const OUT_DIR = 'dist/modules';
/** uPlot needs our patches, so it is the one library that the package holds a copy of. */
const UPLOT_COPY = 'vendor/uplot';
const NOT_IMPORTED = /^(src\/gateway|components\/embed)\/|\.d\.ts$/;

/** Where an import leads within `OUT_DIR`, if it is neither a dependency nor a relative one. */
function copyOf(specifier: string): string | undefined {
  if (specifier === 'uplot') return `${UPLOT_COPY}.js`;
  return specifier.startsWith('#locales/') ? `${specifier.replace('#locales', 'locales/generated')}.js` : undefined;
}

const keepImports: Plugin = {
  name: 'keep-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path, importer }) => {
      if (kind === 'entry-point') return null;
      const copy = copyOf(path);
      return { path: copy ? `./${relative(dirname(importer), copy).replaceAll('\\', '/')}` : path, external: true };
    });
    bundler.onLoad({ filter: /uPlot\.esm\.js$/ }, ({ path }) => ({ contents: readPatched(path) }));
  },
};

export async function buildModules(): Promise<void> {
  const sources = ['src', 'components', 'locales/generated']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => `${folder}/${path}`))
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.[jt]s$/.test(path) && !NOT_IMPORTED.test(path));
  rmSync(OUT_DIR, { recursive: true, force: true });
  await build({
    entryPoints: [
      ...sources.map((path) => ({ in: path, out: path.replace(/\.[jt]s$/, '') })),
      { in: UPLOT_FILE, out: UPLOT_COPY },
    ],
    outdir: OUT_DIR,
    // Only so that the plugin sees the imports. It bundles none of them.
    bundle: true,
    plugins: [keepImports],
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    sourcemap: true,
  });
}

export async function writeDeclarations(): Promise<void> {
  const tsc = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
  const compiler = spawn(process.execPath, [tsc, '-p', 'tsconfig.package.json'], { stdio: 'inherit' });
  const [exitCode] = (await once(compiler, 'exit')) as [number | null];
  if (exitCode !== 0) throw new Error('tsc could not write the declarations.');
}
