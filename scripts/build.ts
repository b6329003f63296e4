// Writes dist/. `--quick` minifies less well and leaves out declarations and licence notices, which saves most of the time.
// `--if-stale` does nothing when no source has changed since the last build.
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const SOURCE_FOLDERS = ['src', 'components', 'demo', 'scripts', 'locales'];
/** Its time stands for the whole build's, so it is absent while the files that the demo needs are being written. */
const MANIFEST = 'dist/custom-elements.json';

const { values } = parseArgs({ options: { quick: { type: 'boolean' }, 'if-stale': { type: 'boolean' } } });

function isStale(): boolean {
  const changedMs = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builtMs = changedMs(MANIFEST);
  const below = (folder: string) =>
    changedMs(folder)
      ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => `${folder}/${path}`)
      : [];
  return ['package-lock.json', ...SOURCE_FOLDERS.flatMap(below)].some((path) => changedMs(path) > builtMs);
}

// The steps are loaded as they are needed, since each brings a compiler or a bundler.
if (!values['if-stale'] || isStale()) {
  const { buildLocales } = await import('./build-locales.js');
  const { buildPrices } = await import('./build-prices.js');
  const { buildBrowserFiles } = await import('./build-browser.js');
  const { buildCommands, DEPENDENCIES } = await import('./build-commands.js');
  const { buildModules, writeDeclarations } = await import('./build-modules.js');
  const { buildDemo } = await import('./build-demo.js');
  const { analyzeElements, toManifest } = await import('./package/manifest.js');

  rmSync(MANIFEST, { force: true });
  buildLocales();
  buildPrices();
  await buildModules();
  await Promise.all([buildBrowserFiles({ quick: !!values.quick }), values.quick || writeDeclarations()]);
  await Promise.all([buildCommands(), buildDemo()]);
  writeFileSync(MANIFEST, JSON.stringify(toManifest(analyzeElements())));

  if (!values.quick) {
    const { writeNotices } = await import('./package/notices.js');
    await writeNotices(DEPENDENCIES);
  }
}
