import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { rollup, type OutputOptions, type OutputPlugin, type RollupBuild, type RollupOptions } from 'rollup';
import { budgetChunks, firstChunks } from './chunks.js';
import { isomorphicLit, libraryPatches, minifyQuickly, minifyStyles, typescript } from './rollup-plugins.js';

const OUT_DIR = 'dist/browser';
/** Chromium then compiles a file on another thread as it arrives, and not on the main one at each first call. */
export const COMPILE_HINT = '//# allFunctionsCalledOnLoad';

/** esbuild, then terser. Each finds what the other misses, which comes to about 1% after gzip. */
export const minifyFully = (): OutputPlugin[] => [
  minifyQuickly(''),
  terser({ ecma: 2020, compress: { passes: 2 }, format: { comments: false, preamble: COMPILE_HINT } }),
];

/** Every folder of `components/` that registers an element. */
export function elementTags(): string[] {
  return readdirSync('components').filter((folder) => existsSync(`components/${folder}/define.ts`));
}

/** `src/` is logic only, so a file there that only passes on an export brings nothing else with it. */
function moduleSideEffects(id: string): boolean {
  return !id.startsWith(resolve('src')) && !/node_modules[\\/]@lit[\\/]localize/.test(id);
}

function inputOptions(quick: boolean): RollupOptions {
  return {
    plugins: [
      libraryPatches(),
      isomorphicLit(),
      nodeResolve({ browser: true, extensions: ['.mjs', '.js', '.ts'] }),
      commonjs({ include: /node_modules/ }),
      typescript(),
      !quick && minifyStyles(),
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

export interface Bundle {
  build: RollupBuild;
  output: OutputOptions;
}

/**
 * One module per element, and `all.js`. The latter is a bundle of its own: put together from the elements' files it
 * would be thirty requests, and a tenth larger.
 */
export async function bundleForBrowsers({ quick }: { quick: boolean }): Promise<Record<'elements' | 'all', Bundle>> {
  const entries = Object.fromEntries(elementTags().map((tag) => [tag, `components/${tag}/define.ts`]));
  const elements = await rollup({ ...inputOptions(quick), input: entries });
  const all = await rollup({ ...inputOptions(quick), input: 'components/all.ts', cache: elements.cache });
  return {
    elements: {
      build: elements,
      output: { dir: OUT_DIR, chunkFileNames: 'chunks/[name]-[hash].js', ...budgetChunks() },
    },
    all: {
      build: all,
      output: {
        dir: OUT_DIR,
        chunkFileNames: 'chunks/all-[name]-[hash].js',
        ...firstChunks(),
      },
    },
  };
}

/** Writes the files for script tags: the modules, and `all.classic.js`. */
export async function buildBrowserFiles({ quick }: { quick: boolean }): Promise<void> {
  const { elements, all } = await bundleForBrowsers({ quick });
  const classic: Bundle = {
    build: all.build,
    output: { file: `${OUT_DIR}/all.classic.js`, format: 'iife', name: 'OapAgentWidgets', inlineDynamicImports: true },
  };
  const minifier = () => (quick ? [minifyQuickly(COMPILE_HINT)] : minifyFully());
  rmSync(OUT_DIR, { recursive: true, force: true });
  await Promise.all(
    [elements, all, classic].map(({ build, output }) => build.write({ ...output, plugins: minifier() })),
  );
}
