import { build } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { esbuildPatches } from '../../scripts/library-patches.js';

const { PROPERTY_SEED, PROPERTY_RUNS } = process.env;

/** A test-runner plugin that serves each test file as one bundle, patched as the real build is. */
export const bundleTests = {
  name: 'bundle-tests',
  async serve({ path }) {
    if (!path.endsWith('.browser.test.ts')) return undefined;
    const { outputFiles } = await build({
      entryPoints: [`.${path}`],
      bundle: true,
      write: false,
      format: 'esm',
      target: 'es2022',
      sourcemap: 'inline',
      sourcesContent: false,
      tsconfigRaw: await readFile('tsconfig.json', 'utf8'),
      define: { 'globalThis.process.env': JSON.stringify({ PROPERTY_SEED, PROPERTY_RUNS }) },
      external: ['/__web-dev-server__web-socket.js'],
      plugins: [esbuildPatches],
    });
    return { body: outputFiles[0].text, type: 'js' };
  },
};
