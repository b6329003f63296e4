import { build } from 'esbuild';
import { readFileSync } from 'node:fs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };

/** What npm installs beside the package. The commands bundle everything else. */
export const DEPENDENCIES = Object.keys(dependencies);

/** Writes the two commands, and the script and styles of the gateway's iframe page. */
export async function buildCommands(): Promise<void> {
  await Promise.all([
    build({
      entryPoints: { gateway: 'src/gateway/main.ts', demo: 'demo/main.ts' },
      outdir: 'dist/node',
      bundle: true,
      platform: 'node',
      format: 'esm',
      target: 'node20',
      external: DEPENDENCIES,
    }),
    build({
      entryPoints: ['components/embed/embed.ts', 'components/embed/embed.css'],
      outdir: 'dist/browser',
      bundle: true,
      minify: true,
      format: 'iife',
      target: 'es2022',
    }),
  ]);
}
