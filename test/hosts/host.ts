// What the tests of all hosts share.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import which from 'which';
import { CONVERSATIONS, SENDERS, STEPS } from '../../demo/sample-oap/conversations/names.js';
import { HOST_PACKAGES } from '../../scripts/browser.js';
import { launchChromium } from '../support/launch.js';
import { htmlPage, notReady, openPage, settled, startSite, WIDGET_TAGS } from '../support/pages.js';
import { tokenEvents } from '../support/sample-oap.js';

export const HOUR_MS = 3_600_000;
export const MODULE = '<script type="module" src="/widgets/all.js"></script>';

/** All that a wiki author has to write. */
export const CORE_WIDGETS = `<oap-scope endpoint="/oap" service="Claude Code" from="now-7d">
  <agent-tokens-chart by="model"></agent-tokens-chart>
  <cache-share-gauge></cache-share-gauge>
</oap-scope>
<conversation-timeline endpoint="/oap" service="Claude Code" conversation="${CONVERSATIONS.showcase}"></conversation-timeline>
<evidence-panel endpoint="/oap" service="Claude Code" conversation="${CONVERSATIONS.showcase}"></evidence-panel>`;

/** With these, every widget has something to show. */
export const INPUTS = {
  service: 'Claude Code',
  from: 'now-7d',
  tool: 'docs/search',
  conversation: CONVERSATIONS.showcase,
  'conversation-instance': SENDERS.laptop,
  step: STEPS.showcase.edit,
};

export const element = (tag: string, attributes = {}, content = '') =>
  `<${tag} ${Object.entries(attributes)
    .map(([name, value]) => `${name}="${value}"`)
    .join(' ')}>${content}</${tag}>`;

export const EVERY_WIDGET = element(
  'oap-scope',
  { endpoint: '/oap', ...INPUTS },
  WIDGET_TAGS.map((tag) => element(tag)).join(''),
);

/** An agent whose numbers are known: 400 tokens in all, of which 75% of those read came from cache. */
export const KNOWN = { service: 'Known', share: 75, totals: { cacheRead: 300, input: 100 } };

/** Starts a browser and a site for the tests of one file. */
export function useHost({ launch = launchChromium, ...siteOptions } = {}) {
  let pages = 0;
  const host = {
    browser: undefined,
    site: undefined,
    /** Opens a page of the site that holds `body`. */
    show(t, body: string, { head = MODULE, headers = {}, viewport = undefined } = {}) {
      const html = htmlPage(body, (host.browser.firstInHead ?? '') + head);
      return openPage(t, host.browser, host.site.serve(`/page-${++pages}.html`, html, headers), viewport);
    },
  };
  before(async () => {
    host.site = await startSite(siteOptions);
    const where = { atMs: Date.now() - 2 * HOUR_MS, service: KNOWN.service, instance: 'a' };
    host.site.oap.addEvents(tokenEvents(where, KNOWN.totals));
    host.browser = await launch();
  });
  after(() => Promise.all([host.browser?.close(), host.site?.close()]));
  return host;
}

/** Why to skip the tests that need a program, or false. With `REQUIRE_HOSTS` set it throws instead. */
export function skipWithout(program: keyof typeof HOST_PACKAGES): string | false {
  if (which.sync(program, { nothrow: true })) return false;
  const message = `${program} is not on PATH. On Debian: apt-get install ${HOST_PACKAGES[program].join(' ')}`;
  if (process.env.REQUIRE_HOSTS) throw new Error(message);
  return message;
}

export async function assertReady(page, count: number) {
  assert.deepEqual(notReady(await settled(page, count)), []);
  assert.deepEqual(page.problems ?? [], []);
}

/** Waits until a canvas of the widget has something on it. */
export const painted = (page, tag: string) =>
  page.waitForFunction(
    (tag) =>
      [...document.querySelector(tag).shadowRoot.querySelectorAll('canvas')].some(
        (canvas) =>
          canvas.width * canvas.height > 0 &&
          new Set(new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer))
            .size > 10,
      ),
    { polling: 50 },
    tag,
  );

/** Waits for a text in what a widget shows. */
export const shows = (page, tag: string, text: string) =>
  page.waitForFunction(
    (tag, text) => document.querySelector(tag).shadowRoot.textContent.includes(text),
    { polling: 50 },
    tag,
    text,
  );

export const property = (page, selector: string, name: string) =>
  page.$eval(selector, (element, name) => element[name], name);

/** Drags the mouse over a chart, between two shares of the width between its axes. */
export async function dragOver(page, tag: string, fromShare: number, toShare: number) {
  const { x, y, width, height } = await page.$eval(tag, (chart) => {
    chart.scrollIntoView({ block: 'center', behavior: 'instant' });
    return chart.shadowRoot.querySelector('.plot-area').getBoundingClientRect().toJSON();
  });
  await page.mouse.move(x + fromShare * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + toShare * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
}

/** Saves a widget's picture from its Export menu, without a download, and checks that it is a drawn PNG. */
export async function assertSavesImage(page, selector: string) {
  await page.$eval(selector, ({ shadowRoot }) => {
    HTMLAnchorElement.prototype.click = function () {
      window.savedUrl = this.href;
    };
    shadowRoot.querySelector('.actions .opens-menu').click();
  });
  await page.waitForFunction(
    (selector) => !!document.querySelector(selector).shadowRoot.querySelector('button.png'),
    { polling: 50 },
    selector,
  );
  await page.$eval(selector, ({ shadowRoot }) => shadowRoot.querySelector('button.png').click());
  await page.waitForFunction(() => window.savedUrl, { polling: 50 });
  const { type, colours } = await page.evaluate(async () => {
    const file = await (await fetch(window.savedUrl)).blob();
    const pen = new OffscreenCanvas(300, 150).getContext('2d');
    pen.drawImage(await createImageBitmap(file), 0, 0, 300, 150);
    return { type: file.type, colours: new Set(new Uint32Array(pen.getImageData(0, 0, 300, 150).data.buffer)).size };
  });
  assert.equal(type, 'image/png');
  assert.ok(colours > 10, `the picture has ${colours} colours`);
}

/** On a page with `CORE_WIDGETS`: they draw, a drag narrows the scope, and a key selects a step in both views. */
export async function coreFlows(page) {
  await assertReady(page, 4);
  await painted(page, 'agent-tokens-chart');

  const spanMs = async (tag = 'agent-tokens-chart') => {
    const { range } = await property(page, tag, 'data');
    return range.toMs - range.fromMs;
  };
  const wholeMs = await spanMs();
  await dragOver(page, 'agent-tokens-chart', 0.25, 0.75);
  await assertReady(page, 4);
  assert.ok(Math.abs((await spanMs()) / wholeMs - 0.5) < 0.03, 'the drag halves the range');
  assert.match(await property(page, 'cache-share-gauge', 'from'), /^\d{4}-/);

  await page.$eval('conversation-timeline', (timeline) => timeline.scrollIntoView({ behavior: 'instant' }));
  await painted(page, 'conversation-timeline');
  await page.$eval('conversation-timeline', (timeline) =>
    timeline.shadowRoot.querySelector('[role=application]').focus(),
  );
  await page.keyboard.press('ArrowRight');
  await page.waitForFunction(() => document.querySelector('conversation-timeline').step, { polling: 50 });
  const step = await property(page, 'conversation-timeline', 'step');
  assert.equal(await property(page, 'evidence-panel', 'step'), step);
  await page.$eval('evidence-panel', (panel) => (panel.tab = 'details'));
  await shows(page, 'evidence-panel', step);

  await page.$eval(
    'oap-scope',
    (scope, service) => Object.assign(scope, { service, from: 'now-1d', to: '' }) && null,
    KNOWN.service,
  );
  await assertReady(page, 4);
  assert.equal((await property(page, 'cache-share-gauge', 'data')).share, KNOWN.share);
  assert.equal((await property(page, 'agent-tokens-chart', 'data')).series[0].total, 400);
}

/** On a page with `EVERY_WIDGET`: brings each on screen, since drawing waits for that, and opens the prompt view. */
export async function visitEveryWidget(page) {
  await assertReady(page, WIDGET_TAGS.length);
  for (const tag of WIDGET_TAGS) {
    await page.$eval(tag, async (widget) => {
      widget.scrollIntoView();
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }
  await page.$eval(
    'evidence-panel',
    (panel, step) => void Object.assign(panel, { step, tab: 'prompt' }).scrollIntoView(),
    STEPS.showcase.capturedPrompt,
  );
  await shows(page, 'evidence-panel', 'Digest checked');
  await assertReady(page, WIDGET_TAGS.length);
}
