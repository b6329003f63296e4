// One small app in React and in Vue, which import the built files by the package's name.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { build } from 'esbuild';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { compileScript, parse } from 'vue/compiler-sfc';
import { clickIn, TAGS } from '../support/pages.js';
import { assertReady, KNOWN, property, useHost } from './host.js';

const host = useHost();

const vueFiles = {
  name: 'vue',
  setup({ onLoad }) {
    onLoad({ filter: /\.vue$/ }, ({ path }) => {
      const compilerOptions = { isCustomElement: (tag) => TAGS.includes(tag) };
      const { descriptor } = parse(readFileSync(path, 'utf8'), { templateParseOptions: compilerOptions });
      const { content } = compileScript(descriptor, {
        id: path,
        inlineTemplate: true,
        templateOptions: { compilerOptions },
      });
      return { contents: content, loader: 'ts' };
    });
  },
};

async function showApp(t, name: string, entry: string, renderedHtml = '') {
  const { outputFiles } = await build({
    stdin: { contents: entry, loader: 'tsx', resolveDir: 'test/hosts/apps' },
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    write: false,
    plugins: [vueFiles],
  });
  const head = `<script type="module" src="${host.site.serve(`/${name}.js`, outputFiles[0].text)}"></script>`;
  return host.show(t, `<main>${renderedHtml}</main>`, { head });
}

async function useApp(page) {
  const chartInputs = () =>
    page.$eval('agent-tokens-chart', ({ by, compare, hideEmpty, timeZone }) => [
      by || null,
      compare,
      hideEmpty,
      timeZone,
    ]);
  await page.waitForFunction(() => document.querySelector('oap-scope')?.fetch);
  await assertReady(page, 2);
  assert.deepEqual(await chartInputs(), ['model', true, true, 'utc']);

  // The app prevents the pick and sets the input itself, through its own fetch.
  await Promise.all([
    page.waitForRequest((request) => request.url().endsWith('token=1')),
    clickIn(page, 'agent-list', '*', KNOWN.service),
  ]);
  assert.equal(await property(page, 'h1', 'textContent'), KNOWN.service);

  await page.click('button');
  await assertReady(page, 3);
  assert.deepEqual(await chartInputs(), [null, false, false, 'utc']);
  const { series } = await property(page, 'agent-tokens-chart', 'data');
  assert.deepEqual(Object.fromEntries(series.map(({ name, total }) => [name, total])), KNOWN.totals);
  // An undefined input is inherited.
  assert.equal((await property(page, 'cache-share-gauge', 'data')).share, KNOWN.share);
  await page.waitForFunction(() => document.querySelector('output').value === 'ready');
}

const REACT = `import { StrictMode } from 'react';
  import { createRoot, hydrateRoot } from 'react-dom/client';
  import { App } from './react-app.js';
  const [main, app] = [document.querySelector('main'), <StrictMode><App /></StrictMode>];`;

it('works in React 19', async (t) => {
  await useApp(await showApp(t, 'react', `${REACT} createRoot(main).render(app);`));
});

it('renders in React 19 on the server, and hydrates with no mismatch', async (t) => {
  const outfile = '.cache/react-app.mjs';
  await build({ entryPoints: ['test/hosts/apps/react-app.tsx'], jsx: 'automatic', outfile });
  const { App } = await import(`../../${outfile}`);
  const rendered = renderToString(createElement(App));
  assert.match(rendered, /<oap-scope endpoint="\/oap" service="Claude Code"/);

  const entry = `${REACT} window.fromServer = main.firstChild; hydrateRoot(main, app);`;
  const page = await showApp(t, 'hydrate', entry, rendered);
  await useApp(page);
  assert.ok(await page.evaluate(() => window.fromServer.isConnected));
});

it('works in Vue 3', async (t) => {
  const entry = `import { createApp } from 'vue'; import App from './VueApp.vue'; createApp(App).mount('main');`;
  await useApp(await showApp(t, 'vue', entry));
});
