// Writes the plugin's folder and its zip to grafana/dist/. Run it from the repository's root.
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { buildLocales } from '../../scripts/build-locales.js';
import { esbuildPatches } from '../../scripts/library-patches.js';
import { bundledPackages, noticesOf } from '../../scripts/package/notices.js';
import root from '../../package.json';
import app from '../src/plugin.json';

const SOURCE = 'grafana/src';
const DIST = 'grafana/dist';
const FOLDER = `${DIST}/${app.id}`;
/** The app, and the two plugins nested in it. */
const PLUGINS = ['.', 'datasource', 'panel'];
const ENTRIES = PLUGINS.map((plugin) => `${SOURCE}/${plugin}/module.ts`);
const FROM_GRAFANA = ['react', 'rxjs', '@grafana/data', '@grafana/runtime', '@grafana/ui'];

/** Grafana loads AMD modules, each in one file: its loader has no `require` for chunks, and its sandbox no `import()`. */
function bundle(): Promise<unknown> {
  const names = JSON.stringify(FROM_GRAFANA);
  return build({
    entryPoints: ENTRIES,
    outdir: FOLDER,
    bundle: true,
    minify: true,
    format: 'cjs',
    target: 'es2022',
    charset: 'utf8',
    legalComments: 'none',
    external: FROM_GRAFANA,
    // A bundled library that saw Grafana's loader would register with it, in place of the plugin.
    define: { 'define.amd': 'undefined' },
    banner: { js: `define(${names},(...given)=>{const module={},require=(name)=>given[${names}.indexOf(name)];{` },
    footer: { js: '}return module.exports});' },
    plugins: [esbuildPatches],
  });
}

function writeMetadata(): void {
  for (const plugin of PLUGINS) {
    const text = readFileSync(`${SOURCE}/${plugin}/plugin.json`, 'utf8')
      .replace('%VERSION%', root.version)
      .replace('%TODAY%', new Date().toISOString().slice(0, 10));
    writeFileSync(`${FOLDER}/${plugin}/plugin.json`, text);
    cpSync(`${SOURCE}/img`, `${FOLDER}/${plugin}/img`, { recursive: true });
  }
}

function writeZip(): string {
  const files = readdirSync(DIST, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(`${DIST}/${path}`).isFile())
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(`${DIST}/${path}`)] as const);
  const zipPath = `${FOLDER}-${root.version}.zip`;
  writeFileSync(zipPath, zipSync(Object.fromEntries(files)));
  return zipPath;
}

rmSync(DIST, { recursive: true, force: true });
buildLocales();
await bundle();
writeMetadata();
cpSync(`${SOURCE}/dashboards`, `${FOLDER}/dashboards`, { recursive: true });
cpSync('grafana/provisioning', `${FOLDER}/provisioning`, { recursive: true });
for (const file of ['LICENSE', 'NOTICE']) cpSync(file, `${FOLDER}/${file}`);
writeFileSync(`${FOLDER}/THIRD-PARTY-NOTICES.txt`, noticesOf(await bundledPackages(ENTRIES, FROM_GRAFANA)));
console.log(writeZip());
