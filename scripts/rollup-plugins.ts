import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { transform } from 'esbuild';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { OutputPlugin, Plugin } from 'rollup';
import { DEFINES, patchUplot, standInFor, UPLOT_FILE } from './library-patches.js';

const STAND_IN = '\0stand-in:';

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
  const standIns = new Map<string, string>();
  return {
    name: 'library-patches',
    resolveId(specifier, importer = '') {
      const code = standInFor(specifier, importer);
      if (code === undefined) return null;
      standIns.set(STAND_IN + specifier, code);
      return STAND_IN + specifier;
    },
    load: (id) => standIns.get(id),
    transform(code, id) {
      if (UPLOT_FILE.test(id)) return patchUplot(code);
      return Object.entries(DEFINES).reduce((text, [name, value]) => text.replaceAll(name, value), code);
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

/**
 * `all.js` defers the conversation reader and each view's `body.ts`. An element's own file is sure to need them, and
 * saves a round trip by importing them at once.
 */
export function eagerBodies(): Plugin {
  const deferred = /\bimport\(("[^"]*\/(?:body|conversation-document)\.js")\)/;
  return {
    name: 'eager-bodies',
    transform(code, id) {
      const [call, specifier] = (id.endsWith('.ts') && deferred.exec(code)) || [];
      return (
        call && `import * as eagerModule from ${specifier};\n${code.replace(call, 'Promise.resolve(eagerModule)')}`
      );
    },
  };
}

/** A few percent larger than terser's output, in a small part of its time. */
export function minifyQuickly(banner: string): OutputPlugin {
  const options = { minify: true, target: 'es2022', charset: 'utf8', legalComments: 'none', banner } as const;
  return { name: 'minify-quickly', renderChunk: async (code) => (await transform(code, options)).code };
}
