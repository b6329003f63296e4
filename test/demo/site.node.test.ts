import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, it } from 'node:test';
import { Script } from '../../demo/sample-oap/conversations/index.js';
import { CONVERSATIONS } from '../../demo/sample-oap/conversations/names.js';
import { launchChromium } from '../support/launch.js';
import { clickIn, htmlPage, notReady, openPage, settled, startCommand, WIDGET_TAGS } from '../support/pages.js';
import { tokenEvents } from '../support/sample-oap.js';
import { listen, startSampleOap } from '../support/serve-sample-oap.js';

const PAGES = readdirSync('demo/pages').filter((file) => file.endsWith('.html'));
const ODD_NAME = `R&D "<b>" $& {{step}} 代理`;
const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

const startDemo = (...args) => startCommand(process.execPath, ['dist/node/demo.js', ...args]);
const textOf = (page, selector) => page.$eval(selector, ({ textContent }) => textContent.trim());
const failures = (statuses) => statuses.filter((status) => status.includes(': error'));

let browser, demo;
before(async () => ([browser, demo] = await Promise.all([launchChromium(), startDemo()])));
after(() => (demo?.stop(), browser?.close()));

async function fillIn(page, name: string, value: string) {
  await page.locator(`input[name=${name}]`).fill(value);
  await page.keyboard.press('Tab');
}

async function snippetOf(page, kind: string) {
  await page.locator(`.kinds ::-p-text(${kind})`).click();
  return textOf(page, '#snippet');
}

it('opens on the four core widgets, with data that it labels as sample data', async (t) => {
  const page = await openPage(t, browser, demo.url);
  const tags = ['agent-tokens-chart', 'cache-share-gauge', 'conversation-timeline', 'evidence-panel'];
  assert.deepEqual(
    await settled(page, 4),
    tags.map((tag) => `${tag}: ready`),
  );
  assert.equal(await textOf(page, '.badge'), 'Sample data');
  const links = await page.$$eval('.site a', (links) => links.map(({ pathname }) => pathname.slice(1) || 'index.html'));
  assert.deepEqual(links.sort(), PAGES.sort());
});

for (const file of PAGES) {
  it(`shows ${file} with no error, no sideways scrolling at 320 px and no axe violation of its own`, async (t) => {
    const page = await openPage(t, browser, `${demo.url}/${file}`, { width: 320, height: 700 });
    assert.deepEqual(notReady(await settled(page)), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    await page.evaluate(AXE);
    for (let themes = 2; themes > 0; themes--) {
      const { violations } = await page.evaluate((exclude) => axe.run({ exclude }), [...WIDGET_TAGS, 'iframe']);
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      await page.click('#dark');
    }
    assert.deepEqual(page.problems, []);
  });
}

it('carries the theme and the language from page to page, and into the frame', async (t) => {
  const context = await browser.createBrowserContext();
  const page = await openPage(t, context, demo.url);
  t.after(() => context.close());
  await page.click('#dark');
  await page.select('#language', 'de');
  await page.goto(`${demo.url}/wiki.html`);
  await settled(page);
  const look = await page.$eval('agent-tokens-chart', (chart) => [
    getComputedStyle(chart.shadowRoot.querySelector('[part~=frame]')).colorScheme,
    chart.closest('[lang]').lang,
  ]);
  assert.deepEqual(look, ['dark', 'de']);
  assert.match(await page.$eval('iframe', ({ src }) => src), /&theme=dark&lang=de$/);
});

it('adds nothing to the history when the theme changes, so that Back cannot turn the frame light again', async (t) => {
  const context = await browser.createBrowserContext();
  const page = await openPage(t, context, `${demo.url}/wiki.html`);
  t.after(() => context.close());
  const entries = await page.evaluate(() => history.length);
  await page.click('#dark');
  await settled(await page.waitForFrame((frame) => frame.url().includes('theme=dark')));
  assert.equal(await page.evaluate(() => history.length), entries);
});

it('drops the sender and the step in the gallery when the conversation changes', async (t) => {
  const page = await openPage(t, browser, `${demo.url}/gallery.html#evidence-panel`);
  await settled(page);
  await fillIn(page, 'conversation', CONVERSATIONS.cacheMiss);
  assert.deepEqual(await settled(page), ['evidence-panel: ready']);
  assert.doesNotMatch(await snippetOf(page, 'HTML'), /step=|conversation-instance=/);
});

it('shows every widget in the gallery, with each keyword that it offers', async (t) => {
  const page = await openPage(t, browser, `${demo.url}/gallery.html`);
  for (const tag of WIDGET_TAGS) {
    await page.locator(`a[href="#${tag}"]`).click();
    await page.waitForSelector(`#preview > ${tag}`);
    assert.deepEqual(await settled(page), [`${tag}: ready`]);
    const choices = await page.$$eval('form > .field option', (options) =>
      options.map(({ parentElement, value }) => [parentElement.name, value]),
    );
    for (const [name, value] of choices) {
      await page.select(`select[name=${name}]`, value);
      assert.equal(await page.$eval(tag, (widget, name) => widget.getAttribute(name) ?? '', name), value);
      assert.deepEqual(failures(await settled(page)), []);
    }
  }
  assert.deepEqual(page.problems, []);
});

it("puts the reader's inputs and picks into snippets that work in a page on another port", async (t) => {
  const page = await openPage(t, browser, `${demo.url}/gallery.html#agent-list`);
  await clickIn(page, 'agent-list', '*', 'LangGraph');
  await page.click('summary');
  await fillIn(page, 'heading', ODD_NAME);
  const [markup, iframe] = [await snippetOf(page, 'HTML'), await snippetOf(page, 'iframe')];
  const picture = await snippetOf(page, 'Picture');
  const inputsIn = async (frame) => {
    assert.deepEqual(await settled(frame), ['agent-list: ready']);
    return frame.$eval('agent-list', ({ service, heading }) => [service, heading]);
  };

  const headers = { 'Content-Type': 'text/html' };
  const host = await listen(() => new Response(htmlPage(markup + iframe + picture), { headers }));
  t.after(() => host.close());
  const [pictureReply] = await Promise.all([
    page.waitForResponse(
      (reply) => reply.url().includes('/image.svg') && reply.request().headers().referer === `${host.url}/`,
    ),
    page.goto(host.url),
  ]);
  assert.match(await pictureReply.text(), />R&amp;D &quot;&lt;b&gt;&quot;.*>LangGraph</);
  assert.equal(await page.$eval('img', ({ naturalWidth }) => naturalWidth), 640);
  const elsewhere = await fetch(pictureReply.url(), { headers: { Referer: 'http://localhost.example.com:80/' } });
  assert.equal(elsewhere.status, 403);
  assert.deepEqual(await inputsIn(page), ['LangGraph', ODD_NAME]);
  assert.deepEqual(await inputsIn(await (await page.$('iframe')).contentFrame()), ['LangGraph', ODD_NAME]);
});

it("shows every page on another OAP, where none of the sample's names exist", async (t) => {
  const nowMs = Date.now();
  const script = new Script({ id: 'real-1', startMs: nowMs - 600_000 });
  script.main.talk('Hello').reply('Hi');
  const conversation = Object.assign(script.build(), { service: ODD_NAME, instance: 'desk' });
  const events = ['Another', ODD_NAME].flatMap((service) =>
    tokenEvents({ atMs: nowMs - 600_000, service, instance: 'desk' }, { input: 10, output: 5, cacheRead: 30 }),
  );
  const oap = await startSampleOap({ events, conversations: [conversation] });
  const [open, closed] = await Promise.all([
    startDemo('--oap', oap.url, '--allow-conversations'),
    // With nothing kept, the outage at the end shows at once.
    startDemo('--oap', oap.url, '--cache-mb', '0'),
  ]);
  t.after(() => (open.stop(), closed.stop()));

  const page = await openPage(t, browser, open.url);
  assert.deepEqual(notReady(await settled(page, 4)), []);
  assert.deepEqual(await page.$eval('oap-scope', ({ service, conversation }) => [service, conversation]), [
    ODD_NAME,
    'real-1',
  ]);
  assert.equal(await textOf(page, '.badge'), 'Your OAP');
  for (const file of PAGES) {
    await page.goto(`${open.url}/${file}`);
    for (const frame of page.frames()) assert.deepEqual(failures(await settled(frame)), [], file);
  }

  await page.goto(closed.url);
  assert.deepEqual((await settled(page, 4)).slice(0, 2), ['agent-tokens-chart: ready', 'cache-share-gauge: ready']);
  assert.match(await textOf(page, '.problem'), /--allow-conversations/);

  await oap.close();
  await page.goto(closed.url);
  assert.match(await textOf(page, '.problem'), /502/);
});
