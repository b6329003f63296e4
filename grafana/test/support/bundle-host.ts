// Bundles test/host/ with one release of Grafana's packages. The result is kept until the lock or the host changes.
import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { resolve } from 'node:path';

const HOST = resolve('grafana/test/host');

/** The folder whose `node_modules` holds each release. */
export const RELEASES = { '12.4': resolve('grafana/test/grafana-12'), '13.2': resolve('grafana') };

const packagesFrom = (folder: string) => ({
  name: 'packages-from',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, importer, kind, resolveDir, namespace }) => {
      if (importer.startsWith(HOST)) return bundler.resolve(path, { kind, resolveDir: folder });
      // Scenes probes for exports that only newer releases have. Through CommonJS a missing one is undefined.
      const isProbing = /@grafana\/(plugin-compat|scenes)\//.test(importer) && namespace === 'file';
      return isProbing && /^@grafana\/(runtime|data|ui)/.test(path)
        ? { path, namespace: 'loose', pluginData: resolveDir }
        : null;
    });
    bundler.onLoad({ filter: /./, namespace: 'loose' }, ({ path, pluginData }) => ({
      contents: `import * as all from '${path}'; module.exports = { ...all };`,
      resolveDir: pluginData,
    }));
  },
});

/** The path of the bundle, without its `.js` or `.css`. */
export async function bundleHost(release: keyof typeof RELEASES): Promise<string> {
  const folder = RELEASES[release];
  if (!existsSync(`${folder}/node_modules/@grafana/ui`)) throw new Error('Run: npm run install:grafana');
  const hash = createHash('sha256').update(readFileSync(`${folder}/package-lock.json`));
  for (const file of readdirSync(HOST)) hash.update(readFileSync(`${HOST}/${file}`));
  const base = `.cache/grafana/${release}-${hash.digest('hex').slice(0, 12)}`;
  if (existsSync(`${base}.js`)) return base;
  // Test files run side by side, and must not find a bundle half written.
  const draft = `${base}-${process.pid}`;
  await build({
    entryPoints: [`${HOST}/main.tsx`],
    outfile: `${draft}.js`,
    bundle: true,
    minify: true,
    logLevel: 'error',
    tsconfigRaw: {},
    external: ['monaco-editor', 'monaco-editor/*'],
    plugins: [packagesFrom(folder)],
    define: { 'define.amd': 'undefined', 'process.env.NODE_ENV': '"production"' },
  });
  for (const ending of ['.css', '.js']) renameSync(draft + ending, base + ending);
  return base;
}
