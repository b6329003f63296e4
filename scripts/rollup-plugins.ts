import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { transform } from 'esbuild';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { OutputPlugin, Plugin } from 'rollup';
import { PATCHES, readPatched } from './library-patches.js';

/** Strips types only; `tsc` checks them as a step of its own. */
export function typescript(): Plugin {
  const tsconfigRaw = readFileSync('tsconfig.json', 'utf8');
  return {
    name: 'typescript',
    transform: (code, id) =>
      id.endsWith('.ts')
        ? transform(code, { loader: 'ts', target: 'es2022', tsconfigRaw }).then(({ code }) => code)
        : null,
  };
}

export function libraryPatches(): Plugin {
  return {
    name: 'library-patches',
    load: (id) => (id in PATCHES ? readPatched(id) : null),
    buildEnd(error) {
      const unused = Object.keys(PATCHES).find((file) => !this.getModuleInfo(file));
      if (unused && !error) this.error(`${unused} is no longer bundled: review scripts/library-patches.ts`);
    },
  };
}

/** Lit's files for Node also run in browsers, so one bundle loads in both. */
export function isomorphicLit(): Plugin {
  const isLit = /^(lit-html|@lit\/reactive-element)(\/|$)/;
  return {
    name: 'isomorphic-lit',
    resolveId: (specifier) => (isLit.test(specifier) ? fileURLToPath(import.meta.resolve(specifier)) : null),
  };
}

/**
 * Minifies `css` templates only. In markup any white space can matter, since a template does not know where it will
 * be placed, and gzip takes out nearly all that an HTML minifier would.
 */
export function minifyStyles(): Plugin {
  return minifyTemplates({
    include: 'components/**',
    failOnError: true,
    options: { shouldMinify: () => false },
  }) as Plugin;
}

/** A few percent larger than terser's output, in a small part of its time. */
export function minifyQuickly(banner: string): OutputPlugin {
  const options = { minify: true, target: 'es2022', charset: 'utf8', legalComments: 'none', banner } as const;
  return { name: 'minify-quickly', renderChunk: async (code) => (await transform(code, options)).code };
}
