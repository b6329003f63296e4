import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { rollup, type Plugin, type RollupOptions } from 'rollup';
import { coarseChunks } from './chunks.js';
import {
  eagerBodies,
  isomorphicLit,
  libraryPatches,
  minifyQuickly,
  minifyStyles,
  typescript,
} from './rollup-plugins.js';

const OUT_DIR = 'dist/browser';
/** Chromium then compiles a file on another thread as it arrives, and not on the main one at each first call. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad';
/** Left as Rollup cuts them, three views of a conversation would fetch seventeen files, most of them tiny. */
const MIN_CHUNK_BYTES = 12_000;
const ALL = 'components/all.ts';

/** Every folder of `components/` that registers an element. */
export function elementTags(): string[] {
  return readdirSync('components').filter((folder) => existsSync(`components/${folder}/define.ts`));
}

/** `src/` is logic only, so a file there that only passes on an export brings nothing else with it. */
function moduleSideEffects(id: string): boolean {
  return !id.startsWith(resolve('src')) && !/node_modules[\\/](@lit[\\/]localize|graphql-request)/.test(id);
}

function inputOptions(...morePlugins: Plugin[]): RollupOptions {
  return {
    plugins: [
      libraryPatches(),
      isomorphicLit(),
      nodeResolve({ browser: true, extensions: ['.mjs', '.js', '.ts'] }),
      commonjs({ include: /node_modules/ }),
      typescript(),
      minifyStyles(),
      ...morePlugins,
    ],
    // Otherwise an entry that a chunk imports from becomes a file that only passes on exports.
    preserveEntrySignatures: 'allow-extension',
    logLevel: 'warn',
    treeshake: { moduleSideEffects },
    onwarn(warning) {
      if (warning.code === 'CIRCULAR_DEPENDENCY' && warning.ids?.[0].includes('node_modules')) return;
      if (warning.code === 'THIS_IS_UNDEFINED' || warning.code === 'INVALID_ANNOTATION') return;
      throw new Error(warning.message);
    },
  };
}

/**
 * Writes one module per element, `all.js` and `all.classic.js`. `all.js` is a bundle of its own: put together from
 * the elements' files it would be thirty requests, and a tenth larger.
 */
export async function buildBrowserFiles({ quick }: { quick: boolean }): Promise<void> {
  rmSync(OUT_DIR, { recursive: true, force: true });
  const plugins = () => [
    quick
      ? minifyQuickly(COMPILE_HINT)
      : terser({ ecma: 2020, compress: { passes: 2 }, format: { comments: false, preamble: COMPILE_HINT } }),
  ];
  const entries = Object.fromEntries(elementTags().map((tag) => [tag, `components/${tag}/define.ts`]));

  const elements = await rollup({ ...inputOptions(eagerBodies()), input: entries });
  const all = await rollup({ ...inputOptions(), input: ALL });
  const modules = { dir: OUT_DIR, chunkFileNames: 'chunks/[name]-[hash].js' };
  await Promise.all([
    elements.write({ ...modules, ...(await coarseChunks(elements)), plugins: plugins() }),
    all.write({
      ...modules,
      chunkFileNames: 'chunks/all-[name]-[hash].js',
      experimentalMinChunkSize: MIN_CHUNK_BYTES,
      plugins: plugins(),
    }),
    all.write({
      file: `${OUT_DIR}/all.classic.js`,
      format: 'iife',
      name: 'OapAgentWidgets',
      inlineDynamicImports: true,
      plugins: plugins(),
    }),
  ]);
}
