import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { AGENTS, CONVERSATIONS } from '../../demo/sample-oap/conversations/index.js';
import { measureSizes } from '../../scripts/measure-sizes.js';
import { launchChromium } from '../support/launch.js';
import { htmlPage, notReady, openPage, settled, startSite, TAGS } from '../support/pages.js';
import { loadedScript, SIZE_BUDGETS } from '../support/script-sizes.js';

const METRIC_TAGS = ['agent-tokens-chart', 'cache-share-gauge', 'agent-metric-chart', 'agent-list'];
const VIEW_TAGS = ['conversation-timeline', 'conversation-transcript', 'evidence-panel', 'conversation-insights'];

describe('what the built files cost', () => {
  let browser, site;
  before(async () => ([browser, site] = await Promise.all([launchChromium(), startSite()])));
  after(() => Promise.all([browser.close(), site.close()]));

  const requests = (page, route) => page.asked.filter((request) => request.url().includes(`/${route}`));

  /** Adds the elements once all files have loaded, since one that is defined later also asks later. */
  async function show(t, files, tags, conversation = CONVERSATIONS.showcase) {
    const scripts = files.map((file) => `<script type="module" src="/widgets/${file}.js"></script>`);
    const inputs = `endpoint="/oap" service="${AGENTS['claude-code']}" conversation="${conversation}"`;
    const page = await openPage(t, browser, site.serve('/page.html', htmlPage(scripts.join(''))));
    page.asked = [];
    page.on('request', (request) => request.url().includes('/oap/') && page.asked.push(request));
    const markup = `<oap-scope ${inputs}>${tags.map((tag) => `<${tag}></${tag}>`).join('')}</oap-scope>`;
    await page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), markup);
    assert.deepEqual(notReady(await settled(page, tags.length)), []);
    return page;
  }

  for (const budget of SIZE_BUDGETS) {
    it(`${budget.file} draws ${budget.tag} with at most ${budget.limitKb} kB of script`, async () => {
      const { kb } = await loadedScript(browser, site, budget);
      assert.ok(kb <= budget.limitKb, `${kb} kB, of the minified build`);
    });
  }

  it('`npm run sizes` counts the files that a browser fetches', async () => {
    const names = (paths) => paths.map((path) => basename(path).replace(/-[\w-]{8}\.js$/, '')).sort();
    for (const { budget, files } of await measureSizes()) {
      const { scripts } = await loadedScript(browser, site, budget);
      assert.deepEqual(names(files.map(({ chunk }) => chunk.fileName)), names(scripts), budget.file);
    }
  });

  it("an element's own file defines no tag but its own and oap-scope", async (t) => {
    const page = await show(t, ['agent-metric-chart', 'conversation-transcript'], []);
    const defined = await page.evaluate((tags) => tags.filter((tag) => customElements.get(tag)), TAGS);
    assert.deepEqual(defined.sort(), ['agent-metric-chart', 'conversation-transcript', 'oap-scope']);
  });

  it('the files for script tags load under Node too', async () => {
    for (const file of ['all', ...TAGS]) assert.ok((await import(`../../dist/browser/${file}.js`)).setFetch, file);
  });

  for (const [name, filesFor] of [
    ['all.js', () => ['all']],
    ['a file for each element', (tags) => tags],
  ]) {
    it(`with ${name}, four metric widgets make two requests, and a refresh one`, async (t) => {
      const page = await show(t, filesFor(METRIC_TAGS), METRIC_TAGS);
      assert.equal(requests(page, 'graphql').length, 2);

      const firstLoad = (await Promise.all(page.asked.map((request) => request.fetchPostData()))).join();
      const refresh = page.waitForRequest((request) => request.method() === 'POST');
      await page.$eval('oap-scope', (scope) => (scope.refresh = '1s'));
      const { query } = JSON.parse(await (await refresh).fetchPostData());
      // It holds every question of the first load, so none is left for a second request.
      const fields = (text) => text.match(/(?<=\ba\d+:)\w+/g).sort();
      assert.deepEqual(fields(query), fields(firstLoad));
    });

    it(`with ${name}, the dashboard makes at most three requests for its metrics`, async (t) => {
      const page = await show(t, filesFor(['agent-dashboard']), ['agent-dashboard'], '');
      await page.waitForFunction(
        () => document.querySelector('agent-dashboard').shadowRoot.querySelector('conversation-list')?.data,
        { polling: 50 },
      );
      const isForList = async (request) =>
        request.url().endsWith('/spend') ||
        !!(await request.fetchPostData())?.match(/(?<=\ba\d+:)\w+/g).every((field) => field === 'listConversations');
      const forList = await Promise.all(page.asked.map(isForList));
      const firstPicture = forList.indexOf(true);
      assert.ok(firstPicture > 0 && firstPicture <= 3, `${firstPicture} requests`);
      assert.ok(forList.slice(firstPicture).every(Boolean), 'only the list asks after the first picture');
    });

    it(`with ${name}, four views share one download and one selection, and are styled`, async (t) => {
      const page = await show(t, filesFor(VIEW_TAGS), VIEW_TAGS);
      assert.equal(requests(page, 'view').length, 1);
      const views = await page.$$eval('oap-scope > *', (views) => {
        views[0].search = 'test';
        return views.map(({ search, shadowRoot, constructor }) => [
          search,
          shadowRoot.adoptedStyleSheets.length === constructor.elementStyles.length,
          constructor.elementStyles.length > constructor.styles.flat().length,
        ]);
      });
      assert.deepEqual(views, Array(4).fill(['test', true, true]));
    });
  }

  /** The names in the page's `gone`, a list of names and weak references, that garbage collection leaves. */
  async function keptInMemory(page) {
    const session = await page.createCDPSession();
    let kept;
    // The browser itself lets go of removed nodes only after a frame or two.
    for (let attempt = 0; attempt < 20 && kept?.length !== 0; attempt++) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await session.send('HeapProfiler.collectGarbage');
      kept = await page.evaluate(() => window.gone.flatMap(([name, held]) => (held.deref() ? name : [])));
    }
    return kept;
  }

  for (const [when, use] of [
    ['', () => {}],
    [', also after a pick', (page) => page.type('conversation-transcript >>> select', 'e')],
    [', also after typing', (page) => page.type('conversation-transcript >>> input', 'test')],
  ]) {
    it(`removed widgets are not kept in memory${when}`, async (t) => {
      const page = await show(t, ['all'], [...METRIC_TAGS, ...VIEW_TAGS, 'conversation-list', 'oap-controls']);
      await use(page);
      await page.$eval('oap-scope', (scope) => {
        window.gone = [...scope.children].map((widget) => [widget.localName, new WeakRef(widget)]);
        scope.remove();
      });
      assert.deepEqual(await keptInMemory(page), []);
    });
  }

  it('a document that a reload has replaced is not kept in memory', async (t) => {
    const page = await show(t, ['all'], VIEW_TAGS);
    await page.$eval('conversation-timeline', (view) => {
      window.gone = [['summary', new WeakRef(view.data.summary)]];
      view.reload();
    });
    assert.deepEqual(notReady(await settled(page, VIEW_TAGS.length)), []);
    assert.deepEqual(await keptInMemory(page), []);
  });

  it('all.js defines every tag at once', async (t) => {
    const page = await show(t, ['all'], []);
    assert.deepEqual(await page.evaluate((tags) => tags.filter((tag) => !customElements.get(tag)), TAGS), []);
  });

  it('all.js starts a download before the code that reads it has arrived', async (t) => {
    const page = await show(t, ['all'], []);
    await page.setRequestInterception(true);
    const held = [];
    const hold = (request) => (request.url().includes('/chunks/') ? held.push(request) : request.continue());
    page.on('request', hold);
    const download = page.waitForRequest((request) => request.url().includes('/v1/view'));
    await page.$eval('oap-scope', (scope) => scope.append(document.createElement('conversation-timeline')));
    await download;
    assert.ok(held.length > 0);
    page.off('request', hold).on('request', (request) => request.continue());
    for (const request of held) await request.continue();
    assert.deepEqual(await settled(page), ['conversation-timeline: ready']);
  });

  it('a view says so when all.js cannot fetch its code', async (t) => {
    const page = await show(t, ['all'], []);
    await page.setCacheEnabled(false);
    await page.setOfflineMode(true);
    await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<evidence-panel src="/a.json">'));
    assert.match((await settled(page))[0], /error: The script for this view could not be loaded/);
  });
});
