// Pages that are not on the gateway's origin: with the iframe page, or with the elements themselves.
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { htmlPage, openPage, settled, WIDGET_TAGS } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';
import { assertReady, CORE_WIDGETS, coreFlows, INPUTS, KNOWN, MODULE, painted, property, useHost } from './host.js';
import { recipe } from './recipes.js';

const strayRequests = [];
function echoPage({ url }: Request) {
  const { pathname, searchParams } = new URL(url);
  if (pathname !== '/') strayRequests.push(pathname);
  return new Response(htmlPage(searchParams.get('body') ?? ''), { headers: { 'content-type': 'text/html' } });
}

const [listed, unlisted] = await Promise.all([listen(echoPage), listen(echoPage)]);
const host = useHost({ flags: ['--allow-conversations', '--allow-origin', listed.url, '--allow-frame', listed.url] });
after(() => Promise.all([listed.close(), unlisted.close()]));

const openOn = (t, site, body: string) => openPage(t, host.browser, `${site.url}/?${new URLSearchParams({ body })}`);
const embedUrl = (parameters) => `${host.site.url}/embed?${new URLSearchParams(parameters)}`;
const fromGateway = (markup: string) => markup.replace(/"\/(oap|widgets)/g, `"${host.site.url}/$1`);
const noticeOf = async (frame) =>
  (await frame.waitForSelector('#notice', { visible: true })).evaluate(({ innerText }) => innerText);

/** A page that frames a widget, and sizes the frame as the docs say. */
async function openFramed(t, site, parameters, attributes = '') {
  const page = await openOn(
    t,
    site,
    `<script>${recipe('Iframe', 'js')}</script>
    <iframe src="${embedUrl(parameters)}" width="900" height="100" ${attributes}></iframe>`,
  );
  return { page, frame: await (await page.$('iframe')).contentFrame() };
}

it('serves the elements to a page on an origin that --allow-origin lists', async (t) => {
  await coreFlows(await openOn(t, listed, fromGateway(MODULE + CORE_WIDGETS)));
});

it('runs the snippet of the README', async (t) => {
  const snippet = recipe('Use it on your OAP', 'html').replaceAll('http://localhost:8128', host.site.url);
  await assertReady(await openOn(t, listed, snippet), 2);
});

it('names --allow-origin on any other page, and asks OAP nothing', async (t) => {
  const asked = host.site.requests.length;
  const page = await openOn(t, unlisted, fromGateway(MODULE + CORE_WIDGETS));
  for (const status of await settled(page, 4)) assert.match(status, /error: .*--allow-origin/);
  assert.ok(host.site.log.some((line) => line.includes(`--allow-origin ${unlisted.url}`)));
  assert.equal(host.site.requests.length, asked);
});

it('shows every widget in the iframe page, under its own content security policy', async (t) => {
  const page = await openOn(t, listed, '');
  for (const widget of WIDGET_TAGS) {
    await page.goto(embedUrl({ widget, ...INPUTS }));
    await assertReady(page, 1);
  }
});

it('works in a frame sandboxed with allow-scripts allow-same-origin, with a theme and a language', async (t) => {
  const parameters = { widget: 'agent-tokens-chart', service: KNOWN.service, theme: 'dark', lang: 'de' };
  const { page, frame } = await openFramed(t, listed, parameters, 'sandbox="allow-scripts allow-same-origin"');
  await assertReady(frame, 1);
  await painted(frame, 'agent-tokens-chart');
  const { series } = await property(frame, 'agent-tokens-chart', 'data');
  assert.deepEqual(Object.fromEntries(series.map(({ name, total }) => [name, total])), KNOWN.totals);
  assert.deepEqual(await frame.$eval('html', (root) => [root.lang, getComputedStyle(root).colorScheme]), [
    'de',
    'dark',
  ]);
  assert.deepEqual(page.problems, []);
});

for (const sandbox of ['', 'allow-scripts']) {
  it(`explains itself in a frame with sandbox="${sandbox}"`, { timeout: 60_000 }, async (t) => {
    const { page } = await openFramed(t, listed, { widget: 'cache-share-gauge', ...INPUTS }, `sandbox="${sandbox}"`);
    // No script runs there, so this reads what a screen reader would.
    const spoken = async () => JSON.stringify(await page.accessibility.snapshot({ includeIframes: true }));
    await until(async () => (await spoken()).includes('allow-scripts allow-same-origin'));
  });
}

it('tells its parent the height that the widget wants, and fills the height that it gets', async (t) => {
  const { page, frame } = await openFramed(t, listed, { widget: 'cache-share-gauge', ...INPUTS });
  await assertReady(frame, 1);
  await page.waitForFunction(() => document.querySelector('iframe').height === '280');
  await page.$eval('iframe', (iframe) => (iframe.height = '500'));
  await frame.waitForFunction(() => document.querySelector('cache-share-gauge').offsetHeight === 500);
  assert.equal(await property(page, 'iframe', 'height'), '500');
});

it('reports the whole height of a layout, and none for an empty widget with hide-empty', async (t) => {
  const layout = await openFramed(t, listed, { widget: 'agent-dashboard', ...INPUTS });
  await assertReady(layout.frame, 1);
  await layout.frame.waitForFunction(() => innerHeight > 1000 && document.documentElement.scrollHeight === innerHeight);

  const empty = await openFramed(t, listed, {
    widget: 'agent-metric-chart',
    metric: 'cost',
    service: KNOWN.service,
    'hide-empty': '',
  });
  assert.deepEqual(await settled(empty.frame), ['agent-metric-chart: empty']);
  await empty.page.waitForFunction(() => document.querySelector('iframe').height === '0');
});

it('never takes endpoint, src or an attribute that is not an input from the URL', async (t) => {
  const elsewhere = `${listed.url}/elsewhere`;
  const parameters = {
    widget: 'evidence-panel',
    ...INPUTS,
    endpoint: elsewhere,
    SRC: elsewhere,
    style: 'color: red',
    onclick: 'x',
  };
  const { frame } = await openFramed(t, listed, parameters);
  await assertReady(frame, 1);
  const names = await frame.$eval('evidence-panel', (panel) => panel.getAttributeNames());
  assert.deepEqual(names.sort(), [...Object.keys(INPUTS), 'endpoint'].sort());
  assert.equal(await property(frame, 'evidence-panel', 'endpoint'), `${host.site.url}/oap`);
  assert.deepEqual(strayRequests, []);
});

it('names --allow-frame to a page that is not listed, and stays out of one that hides its origin', async (t) => {
  const asked = host.site.requests.length;
  const parameters = { widget: 'cache-share-gauge', ...INPUTS };
  const told = await openFramed(t, unlisted, parameters);
  assert.ok((await noticeOf(told.frame)).includes(`--allow-frame ${unlisted.url}`));

  const { frame } = await openFramed(t, unlisted, parameters, 'referrerpolicy="no-referrer"');
  assert.match(await frame.evaluate(() => location.href), /^chrome-error:/);
  assert.equal(host.site.requests.length, asked);
});

it('names every module of its widget in the iframe page, so that they load together', async (t) => {
  const page = await openPage(t, host.browser, embedUrl({ widget: 'cache-share-gauge', service: 'Claude Code' }));
  assert.deepEqual(await settled(page), ['cache-share-gauge: ready']);
  const [named, loaded] = await page.evaluate(() => [
    [...document.querySelectorAll('[rel=modulepreload]')].map(({ href }) => href),
    performance.getEntriesByType('resource').map(({ name }) => name),
  ]);
  assert.ok(named.length > 1);
  assert.deepEqual(named.sort(), loaded.filter((url) => url.endsWith('.js') && !url.endsWith('/embed.js')).sort());
});
