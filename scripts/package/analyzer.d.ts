// The analyzer's own declarations leave out its programmatic interface.
declare module '@custom-elements-manifest/analyzer/index.js' {
  export { default as ts } from 'typescript';
  export function create(options: { modules: unknown[]; plugins: unknown[] }): unknown;
}

declare module '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js' {
  export function litPlugin(): unknown[];
}
