// What the build and the test bundler both change in third-party code. Versions are pinned, and a patch
// that no longer applies stops the build.

interface StandIn {
  specifier: string;
  importer: RegExp;
  code: string;
}

const STAND_INS: StandIn[] = [
  {
    // graphql-request pulls in 46 kB of parser only to find an operation's name. Our queries are plain strings.
    specifier: 'graphql',
    importer: /graphql-request/,
    code: 'export const Kind = {}, parse = undefined, print = undefined;',
  },
  {
    // With `excludeOperationName` and a string, this is all that it does.
    specifier: '../helpers/analyzeDocument.js',
    importer: /graphql-request/,
    code: 'export const analyzeDocument = (expression) => ({ expression });',
  },
  {
    // Lit's own also serves standard decorators, which `experimentalDecorators` rules out.
    specifier: '@lit/reactive-element/decorators/property.js',
    importer: /lit[\\/]decorators/,
    code: 'export const property = (options) => (prototype, name) => prototype.constructor.createProperty(name, options);',
  },
  {
    // Lit's isomorphic build lets the bundle load under Node; it needs no more of a DOM than this.
    specifier: '@lit-labs/ssr-dom-shim',
    importer: /reactive-element/,
    code: 'export class HTMLElement {} export const customElements = undefined;',
  },
];

/** The source that replaces an import, if any. */
export function standInFor(specifier: string, importer: string): string | undefined {
  return STAND_INS.find((standIn) => standIn.specifier === specifier && standIn.importer.test(importer))?.code;
}

export const UPLOT_FILE = /uplot[\\/]dist[\\/]uPlot\.esm\.js$/;

const UPLOT_PATCHES = [
  // Built on import, it throws for tags like `en-US@posix`.
  ["new Intl.NumberFormat(domEnv ? nav.language : 'en-US')", '{ format: String }'],
  // These would listen on the host's window for good. The wrapper has its own cursor, and follows the density itself.
  ['domEnv && setPxRatio();', ''],
  ['if (domEnv) {\n\ton(resize, win,', 'if (false) {\n\ton(resize, win,'],
  ['function uPlot(opts, data, then) {', '$& uPlot.pxRatio = pxRatio = devicePixelRatio;'],
];

export function patchUplot(code: string): string {
  return UPLOT_PATCHES.reduce((patched, [original, replacement]) => {
    if (!patched.includes(original)) throw new Error('uPlot has changed: review scripts/library-patches.ts');
    return patched.replace(original, replacement);
  }, code);
}

/** @tanstack/virtual-core reads this unguarded. */
export const DEFINES = { 'process.env.NODE_ENV': '"production"' };
