// What the builds and the test bundler change in third-party code. A patch whose text is gone stops any of them, and
// the browser build also stops if it never meets a patched file.
import type { Plugin } from 'esbuild';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

type Patch = [original: string | RegExp, replacement: string];

const fileOf = (specifier: string) => fileURLToPath(import.meta.resolve(specifier));

export const UPLOT_FILE = fileOf('uplot/dist/uPlot.esm.js');

/** By the file's absolute path. */
export const PATCHES: Record<string, Patch[]> = {
  [UPLOT_FILE]: [
    // Built on import, it throws for tags like `en-US@posix`.
    ["new Intl.NumberFormat(domEnv ? nav.language : 'en-US')", '{ format: String }'],
    // These would listen on the host's window for good. The wrapper has its own cursor, and follows the density itself.
    ['domEnv && setPxRatio();', ''],
    ['if (domEnv) {\n\ton(resize, win,', 'if (false) {\n\ton(resize, win,'],
    ['function uPlot(opts, data, then) {', '$& uPlot.pxRatio = pxRatio = devicePixelRatio;'],
    // Its helpers and other path shapes hang on the constructor, where no bundler can see that they are unused.
    [/^uPlot\.assign = assign;$.*(?=^export)/ms, ''],
  ],
  // Lit's build for Node needs no more of a DOM than this to load, and the whole imitation would go to every browser.
  [fileOf('@lit/reactive-element')]: [
    [
      /import\{customElements as (\w+),HTMLElement as (\w+)\}from"@lit-labs\/ssr-dom-shim";/,
      'const $1=void 0,$2=Object;',
    ],
  ],
  // It reads `process` unguarded. Bundlers replace that by convention, but a script tag has no bundler.
  [fileOf('@tanstack/virtual-core')]: [[/process\.env\.NODE_ENV/g, '"production"']],
  [fileOf('@tanstack/virtual-core').replace(/index\.js$/, 'utils.js')]: [[/process\.env\.NODE_ENV/g, '"production"']],
};

export function applyPatches(file: string, code: string): string {
  return PATCHES[file].reduce((before, [original, replacement]) => {
    const after = before.replace(original, replacement);
    if (after === before) throw new Error(`${file} no longer holds ${original}: review scripts/library-patches.ts`);
    return after;
  }, code);
}

export const readPatched = (file: string) => applyPatches(file, readFileSync(file, 'utf8'));

export const esbuildPatches: Plugin = {
  name: 'library-patches',
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules/ }, ({ path }) =>
      path in PATCHES ? { contents: readPatched(path) } : null,
    );
  },
};
