// Checks of the package as installed in a project outside the checkout.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { painted } from '../hosts/host.js';
import { launchChromium } from '../support/launch.js';
import { htmlPage, openPage, settled, startCommand, startSite, TAGS } from '../support/pages.js';

const TOOLS = resolve('node_modules');
/** What npm tells its scripts about this checkout must not reach an npm in another project. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|userconfig)$)|NODE_TEST)/.test(name),
  ),
);

export function run(cwd: string, file: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(file, args, { cwd, env, encoding: 'utf8' });
  assert.equal(status, 0, `${file} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

const PLAIN = `import { setFetch, type Chart } from 'oap-agent-widgets';
import { CacheShareGauge } from 'oap-agent-widgets/cache-share-gauge';
${TAGS.map((tag) => `import 'oap-agent-widgets/${tag}';`).join('\n')}

setFetch('/elsewhere', fetch);
const chart = document.createElement('agent-tokens-chart');
const gauge: CacheShareGauge = document.createElement('cache-share-gauge');
for (const widget of [chart, gauge]) {
  widget.endpoint = '/oap';
  widget.service = 'Claude Code';
  widget.from = new Date(Date.now() - 86_400_000);
  widget.addEventListener('oap-status', ({ detail }) => detail.error?.message.trim());
  document.body.append(widget);
}
export const everyTag: (keyof HTMLElementTagNameMap)[] = ${JSON.stringify(TAGS)};
export const from: string = chart.from;
export const data: Chart | null = chart.data;
export const share: number | null | undefined = gauge.data?.share;
export function mistakes() {
  // @ts-expect-error: outputs are read-only
  chart.status = 'ready';
  // @ts-expect-error: a gauge has no series
  gauge.data?.series;
  // @ts-expect-error: what controllers use is not public
  chart.inputs;
}
`;

const REACT_MISTAKES = `export const right = <conversation-insights from={new Date()} time-zone="utc" fetch={fetch} heading="Hi" />;
// @ts-expect-error: outputs cannot be set
export const output = <cache-share-gauge status="ready" />;
// @ts-expect-error: a switch takes no number
export const wrongType = <cache-share-gauge hide-empty={5} />;
// @ts-expect-error: only the tokens chart has it
export const wrongAttribute = <cache-share-gauge by="model" />;
// @ts-expect-error: a range has no step
export const wrongDetail = <agent-tokens-chart onoap-range={({ detail }) => detail.step} />;
`;

const VUE_MISTAKES = `<script setup lang="ts"></script>
<template>
  <!-- @vue-expect-error -->
  <agent-tokens-chart :hide-empty="5" />
  <!-- @vue-expect-error -->
  <agent-tokens-chart @oap-range="$event.detail.step" />
</template>
`;

function checkTypes(folder: string, compiler: string, files: string[], options = {}) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: 'es2022',
    module: 'nodenext',
    jsx: 'react-jsx',
    types: [],
    ...options,
  };
  writeFileSync(`${folder}/tsconfig.json`, JSON.stringify({ compilerOptions, files }));
  run(folder, `${TOOLS}/.bin/${compiler}`);
}

/** Installs `source`, a tarball or a git URL, into `folder`, and uses all that the package offers. */
export async function checkInstalled(t, folder: string, source: string) {
  writeFileSync(`${folder}/package.json`, '{ "private": true, "type": "module" }');
  writeFileSync(`${folder}/main.ts`, PLAIN);
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  const [site, browser] = await Promise.all([startSite(), launchChromium()]);
  t.after(() => Promise.all([browser.close(), site.close()]));

  await t.test('type-checks with nothing else installed', () => checkTypes(folder, 'tsc', ['main.ts']));

  await t.test('loads under Node', () => {
    const names = ['', ...[...TAGS, 'react', 'vue'].map((name) => `/${name}`)];
    const imports = names.map((name) => `import 'oap-agent-widgets${name}';`).join('');
    const script = `${imports} import { setFetch } from 'oap-agent-widgets'; setFetch('/oap', fetch); console.log(typeof window)`;
    assert.equal(run(folder, process.execPath, '--input-type=module', '-e', script), 'undefined\n');
  });

  await t.test('passes on the licences of what it bundles', () => {
    const notices = readFileSync(
      `${folder}/node_modules/oap-agent-widgets/dist/browser/THIRD-PARTY-NOTICES.txt`,
      'utf8',
    );
    for (const owner of ['Google LLC', 'Leon Sorokin']) assert.ok(notices.includes(owner), owner);
  });

  await t.test('builds in a Vite app, which then runs', async (t) => {
    writeFileSync(`${folder}/index.html`, htmlPage('<script type="module" src="/main.ts"></script>'));
    run(folder, `${TOOLS}/.bin/vite`, 'build');
    for (const file of readdirSync(`${folder}/dist/assets`))
      site.serve(`/assets/${file}`, readFileSync(`${folder}/dist/assets/${file}`));
    const page = await openPage(t, browser, 'about:blank');
    // uPlot, as it is published, throws on import for this language tag.
    await page.evaluateOnNewDocument(() => Object.defineProperty(navigator, 'language', { value: 'en-US@posix' }));
    await page.goto(site.serve('/app', readFileSync(`${folder}/dist/index.html`)));
    assert.deepEqual(await settled(page, 2), ['agent-tokens-chart: ready', 'cache-share-gauge: ready']);
    await painted(page, 'agent-tokens-chart');
    assert.deepEqual(page.problems, []);
  });

  await t.test("bundles to one client and the app's own Lit, with no GraphQL parser", async () => {
    const { metafile } = await build({
      stdin: { contents: `import 'lit';\n${PLAIN}`, loader: 'ts', resolveDir: folder },
      absWorkingDir: folder,
      bundle: true,
      write: false,
      metafile: true,
    });
    const holding = (text: string) =>
      Object.keys(metafile.inputs).filter(
        (path) => path !== '<stdin>' && readFileSync(`${folder}/${path}`, 'utf8').includes(text),
      );
    assert.deepEqual(holding('function clientFor('), ['node_modules/oap-agent-widgets/dist/modules/src/oap/client.js']);
    assert.deepEqual(holding('litHtmlVersions'), ['node_modules/lit-html/lit-html.js']);
    assert.deepEqual(holding('GraphQLError'), []);
  });

  await t.test('maps a stack trace back to its TypeScript', () => {
    const script = `import { parseEndpoint } from 'oap-agent-widgets/dist/modules/src/inputs/parse.js';
      try { parseEndpoint('ftp://oap'); } catch (error) { console.log(error.stack); }`;
    const stack = run(folder, process.execPath, '--enable-source-maps', '--input-type=module', '-e', script);
    assert.match(stack, /src\/inputs\/parse\.ts:\d+/);
  });

  for (const [command, args, path] of [
    ['oap-agent-widgets', ['serve', '--oap', site.backend.url, '--port', '0'], '/embed?widget=agent-list'],
    ['oap-agent-widgets-demo', [], '/gallery.html#agent-list'],
  ]) {
    await t.test(`runs ${command}`, async (t) => {
      assert.match(run(folder, 'npx', '--no', '--', command, '--help'), /^Usage: /);
      const { url, stop } = await startCommand(`${folder}/node_modules/.bin/${command}`, args, { cwd: folder });
      t.after(stop);
      assert.deepEqual(await settled(await openPage(t, browser, url + path)), ['agent-list: ready']);
      const picture = await fetch(`${url}/image.png?widget=agent-list&lang=de`);
      assert.deepEqual(
        [picture.headers.get('Content-Type'), picture.headers.get('Oap-Picture-Error')],
        ['image/png', null],
      );
    });
  }

  await t.test('types the tags for React and for Vue', () => {
    mkdirSync(`${folder}/node_modules/@types`, { recursive: true });
    for (const name of ['@types/react', 'vue']) symlinkSync(`${TOOLS}/${name}`, `${folder}/node_modules/${name}`);
    cpSync('test/hosts/apps', folder, { recursive: true });
    writeFileSync(`${folder}/mistakes.tsx`, REACT_MISTAKES);
    writeFileSync(`${folder}/Mistakes.vue`, VUE_MISTAKES);
    const options = { module: 'preserve', skipDefaultLibCheck: true };
    checkTypes(folder, 'tsc', ['react-app.tsx', 'mistakes.tsx'], options);
    checkTypes(folder, 'vue-tsc', ['VueApp.vue', 'Mistakes.vue'], { ...options, jsx: 'preserve' });
  });
}
