import assert from 'node:assert/strict';
import { it } from 'node:test';
import { launchChromium } from '../support/launch.js';
import { clickIn, htmlPage, openPage, settled, TAGS, WIDGET_TAGS } from '../support/pages.js';
import {
  assertReady,
  CORE_WIDGETS,
  coreFlows,
  element,
  EVERY_WIDGET,
  INPUTS,
  KNOWN,
  MODULE,
  property,
  shows,
  useHost,
  visitEveryWidget,
} from './host.js';

const CLASSIC = '<script src="/widgets/all.classic.js"></script>';
const POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; require-trusted-types-for 'script'; trusted-types lit-html";
const INTRANET = 'wiki.intranet.test';

const host = useHost({
  flags: ['--allow-conversations', '--allow-host', INTRANET],
  launch: () => launchChromium({ args: [`--host-resolver-rules=MAP ${INTRANET} 127.0.0.1`, '--no-proxy-server'] }),
});

it('runs the snippet in plain HTML, and leaves the page as it was', async (t) => {
  const page = await host.show(t, MODULE + CORE_WIDGETS, { head: '' });
  await coreFlows(page);
  const traces = await page.evaluate(() => [
    document.styleSheets.length + document.adoptedStyleSheets.length,
    localStorage.length + sessionStorage.length,
    location.search + location.hash + document.cookie,
  ]);
  assert.deepEqual(traces, [0, 0, '']);
});

for (const tag of WIDGET_TAGS) {
  it(`shows ${tag} from its own file alone`, async (t) => {
    const head = `<script type="module" src="/widgets/${tag}.js"></script>`;
    const page = await host.show(t, element(tag, { endpoint: '/oap', ...INPUTS }), { head });
    await assertReady(page, 1);
    const undefinedTags = await page.$eval(tag, ({ shadowRoot }) =>
      [...shadowRoot.querySelectorAll(':not(:defined)')].map(({ localName }) => localName),
    );
    assert.deepEqual(undefinedTags, []);
  });
}

it('runs from the classic script, which loads no other file', async (t) => {
  const page = await host.show(t, `<div lang="de">${CORE_WIDGETS}</div>`, { head: CLASSIC });
  await coreFlows(page);
  const files = await page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname),
  );
  assert.deepEqual(
    files.filter((path) => !path.startsWith('/oap/')),
    ['/widgets/all.classic.js'],
  );
  assert.deepEqual(await page.evaluate((tags) => tags.filter((tag) => !customElements.get(tag)), TAGS), []);
});

it('shows every widget under a strict content security policy with Trusted Types', async (t) => {
  const page = await host.show(t, EVERY_WIDGET, { headers: { 'content-security-policy': POLICY } });
  await visitEveryWidget(page);
  // The policy is in force, and what breaks it does reach `problems`.
  await page.evaluate(() => document.body.setAttribute('style', 'color: red'));
  await page.waitForFunction(() => getComputedStyle(document.body).color === 'rgb(0, 0, 0)');
  assert.match(page.problems.join(), /Content Security Policy/);
});

it('lets two copies of the bundle share a scope, a selection and a fetch', async (t) => {
  // The first copy gets the scope, the gauge and the evidence panel; the second gets the rest.
  const first = ['cache-share-gauge', 'evidence-panel'].map(
    (tag) => `<script type="module" src="/widgets/${tag}.js"></script>`,
  );
  const head = `${first.join('')}<script defer src="/widgets/all.classic.js"></script>`;
  const page = await host.show(t, CORE_WIDGETS, {
    head,
    headers: { 'content-security-policy': `${POLICY} 'allow-duplicates'` },
  });
  await coreFlows(page);
  const isFromSecond = await page.evaluate(() => [
    customElements.get('cache-share-gauge') === OapAgentWidgets.CacheShareGauge,
    customElements.get('agent-tokens-chart') === OapAgentWidgets.AgentTokensChart,
  ]);
  assert.deepEqual(isFromSecond, [false, true]);

  await page.evaluate(`OapAgentWidgets.setFetch('/oap', async () => new Response('', { status: 401 }))`);
  for (const status of await settled(page, 4)) assert.match(status, /error: .*401/);
});

it('verifies prompts and copies text on plain http, which is not a secure context', async (t) => {
  const url = host.site.serve('/intranet.html', htmlPage(EVERY_WIDGET, MODULE)).replace('127.0.0.1', INTRANET);
  const page = await openPage(t, host.browser, url);
  assert.deepEqual(await page.evaluate(() => [isSecureContext, !!crypto.subtle, !!navigator.clipboard]), [
    false,
    false,
    false,
  ]);
  await visitEveryWidget(page);

  await page.$eval(
    'evidence-panel',
    (panel, step) => void Object.assign(panel, { step, tab: 'evidence' }),
    INPUTS.step,
  );
  await clickIn(page, 'evidence-panel', 'button.copy');
  await shows(page, 'evidence-panel', 'Copied');
  await page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus());
  await page.keyboard.press('v', { commands: ['Paste'] });
  assert.match(await property(page, 'textarea', 'value'), /\S/);
});

it('takes inputs that were set before the script came', async (t) => {
  const page = await host.show(t, '<cache-share-gauge></cache-share-gauge>', { head: '' });
  await page.$eval(
    'cache-share-gauge',
    (gauge, service) => void Object.assign(gauge, { endpoint: '/oap', service }),
    KNOWN.service,
  );
  await page.addScriptTag({ url: '/widgets/all.js', type: 'module' });
  await assertReady(page, 1);
  assert.equal((await property(page, 'cache-share-gauge', 'data')).share, KNOWN.share);
});
