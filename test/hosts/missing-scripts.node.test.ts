import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { AGENTS, CONVERSATIONS } from '../../demo/sample-oap/conversations/index.js';
import { clickIn, htmlPage, openPage, settled } from '../support/pages.js';
import { useHost } from './host.js';
import { addClock } from '../support/clock.js';

it('every dynamic import of a widget is a Deferred', () => {
  const bare = ['src', 'components']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
    // The iframe page's script loads the widget itself, and the gateway runs under Node.
    .filter((path) => /(?<!\.d)\.ts$/.test(path) && !/^(components\/embed|src\/gateway)\//.test(path))
    .filter((path) => /(?<!new Deferred\(\s*\(\) =>\s*)\bimport\(/.test(readFileSync(path, 'utf8')));
  assert.deepEqual(bare, []);
});

describe('with scripts out of reach', () => {
  const host = useHost();

  /** Shows one widget. Scripts that match `blocked` never load, and once it is shown nor do those that match `later`. */
  async function show(t, file, tag, { blocked = /^$/, later = /\/chunks\//, attributes = '' } = {}) {
    const inputs = `endpoint="/oap" service="${AGENTS['claude-code']}" conversation="${CONVERSATIONS.showcase}"`;
    const markup = `<script type="module" src="/widgets/${file}.js"></script><${tag} ${inputs} ${attributes}></${tag}>`;
    const page = await openPage(t, host.browser, 'about:blank');
    await page.setRequestInterception(true);
    page.on('request', (request) => (blocked.test(request.url()) ? request.abort() : request.continue()));
    await page.goto(host.site.serve('/page.html', htmlPage(markup)));
    assert.deepEqual(await settled(page), [`${tag}: ready`]);
    blocked = later;
    return page;
  }

  const appears = (page, tag, selector, text = '') =>
    page.waitForFunction(
      (tag, selector, text) =>
        [...document.querySelector(tag).shadowRoot.querySelectorAll(selector)].some((found) =>
          found.textContent.includes(text),
        ),
      { polling: 50 },
      tag,
      selector,
      text,
    );

  async function staysAndRefreshes(page, tag) {
    assert.deepEqual(await page.$eval(tag, ({ status, data }) => [status, !!data]), ['ready', true]);
    const clock = await addClock(page);
    const refresh = page.waitForRequest((request) => request.url().includes('/oap/'));
    await page.$eval(tag, (widget) => (widget.refresh = '1s'));
    await Promise.all([refresh, clock.skip(1000)]);
  }

  for (const bundle of ['all', undefined]) {
    const name = bundle ? 'all.js' : 'its own file';

    it(`a chart from ${name} keeps its totals and its table without uPlot, and its export button says why it fails`, async (t) => {
      const tag = 'agent-tokens-chart';
      const page = await show(t, bundle ?? tag, tag, { blocked: /surface/, later: /surface|export/ });
      await appears(page, tag, '.message', 'could not be loaded');
      await appears(page, tag, '[part~=legend]', 'Output');
      await clickIn(page, tag, '[aria-label="Show as a table"]');
      await appears(page, tag, '[role=gridcell]');
      await clickIn(page, tag, '.opens-menu');
      await appears(page, tag, '.opens-menu:invalid');
      await staysAndRefreshes(page, tag);
    });

    it(`the timeline from ${name} follows a key that came before its code for input`, async (t) => {
      const tag = 'conversation-timeline';
      const page = await show(t, bundle ?? tag, tag, { later: /^$/ });
      await page.$eval(tag, ({ shadowRoot }) =>
        shadowRoot.querySelector('.scroller').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' })),
      );
      await appears(page, tag, '.stage [role=status]:not(:empty)');
      await clickIn(page, tag, '[aria-label^=Verification]');
      await appears(page, tag, '.verification');
    });
  }

  it('the timeline stays drawn without its code for input, and says what is missing', async (t) => {
    const tag = 'conversation-timeline';
    const page = await show(t, tag, tag, { blocked: /interaction/, attributes: 'step="any"' });
    await appears(page, tag, '.problem', 'could not be loaded');
    await page.mouse.click(600, 200);
    await clickIn(page, tag, '[aria-label^=Verification]');
    await staysAndRefreshes(page, tag);
  });

  it('a tab of the evidence panel fails alone', async (t) => {
    const page = await show(t, 'all', 'evidence-panel');
    await clickIn(page, 'evidence-panel', 'summary', 'Changed files');
    await appears(page, 'evidence-panel', '.problem', 'could not be loaded');
    await staysAndRefreshes(page, 'evidence-panel');
  });

  it('a widget speaks English without its catalog', async (t) => {
    const page = await show(t, 'all', 'agent-list', { blocked: /all-de-/, attributes: 'lang="de"' });
    await appears(page, 'agent-list', '[aria-label="Export"]');
  });
});
