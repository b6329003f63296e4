// Hosts that rebuild, hide or scale what they hold.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { settled } from '../support/pages.js';
import {
  assertReady,
  CORE_WIDGETS,
  coreFlows,
  dragOver,
  element,
  HOUR_MS,
  INPUTS,
  MODULE,
  painted,
  property,
  useHost,
} from './host.js';
import { addClock } from '../support/clock.js';

const TALL = { width: 1000, height: 1600 };
const host = useHost();

/** Replaces the page's HTML, and gives the widgets that the very next paint would show without their content. */
const replaceHtml = (page, markup: string) =>
  page.evaluate(async (markup) => {
    document.querySelector('main').innerHTML = markup;
    await new Promise(requestAnimationFrame);
    // The newest resize observer is the last code to run before a paint.
    return new Promise((resolve) =>
      new ResizeObserver((_, observer) => {
        observer.disconnect();
        const blank = [...document.querySelectorAll('main :not(oap-scope)')].filter(({ shadowRoot, localName }) => {
          const canvas = shadowRoot.querySelector('canvas');
          if (shadowRoot.querySelector('.body > [part~=message]')) return true;
          if (!/chart|timeline/.test(localName)) return false;
          return (
            !canvas?.width ||
            !canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)
          );
        });
        resolve(blank.map(({ localName }) => localName));
      }).observe(document.body),
    );
  }, markup);

/** The widgets tell a result's age by this clock, so the tests set it rather than race it. */
const CLOCK = '<script>let clockMs = 0; const realNow = performance.now.bind(performance);</script>';
const setClock = (page, ms: number) =>
  page.evaluate(
    `clockMs = ${ms}; { const start = realNow(); performance.now = () => clockMs + (realNow() - start) / 1000; }`,
  );

async function showPanel(t, markup: string) {
  const page = await host.show(t, `${CLOCK}<main></main>`, { viewport: TALL });
  await setClock(page, 0);
  await replaceHtml(page, markup);
  await assertReady(page, 4);
  return page;
}

it('neither flickers nor asks again when the host replaces its HTML every few seconds', async (t) => {
  // As Grafana writes ${__from} and ${__to}, which move with each refresh.
  const startMs = Math.floor(Date.now() / HOUR_MS - 2) * HOUR_MS + 60_000;
  const panel = (passedMs) =>
    CORE_WIDGETS.replace('from="now-7d"', `from="${startMs + passedMs - 72 * HOUR_MS}" to="${startMs + passedMs}"`);
  const page = await showPanel(t, panel(0));
  const asked = host.site.requests.length;
  for (const passedMs of [3000, 6000, 9000]) {
    await setClock(page, passedMs);
    assert.deepEqual(await replaceHtml(page, panel(passedMs)), []);
    await assertReady(page, 4);
  }
  assert.equal(host.site.requests.length, asked);
});

it('keeps the picture while it asks again, when the replaced widgets had grown old', async (t) => {
  const page = await showPanel(t, CORE_WIDGETS);
  const asked = host.site.requests.length;
  const dataOfChart = () => property(page, 'agent-tokens-chart', 'data');
  await setClock(page, 60_000);
  t.after(() => (host.site.oap.fault = undefined));
  host.site.oap.fault = 'silent';
  assert.deepEqual(await replaceHtml(page, CORE_WIDGETS.replace('now-7d', 'now-2d')), []);
  assert.deepEqual([await property(page, 'agent-tokens-chart', 'status'), await dataOfChart()], ['loading', null]);
  host.site.oap.fault = undefined;
  host.site.oap.resume();
  await assertReady(page, 4);
  assert.equal((await dataOfChart()).timesMs.length, 49);
  const routes = host.site.requests.slice(asked).map(({ route }) => route);
  assert.ok(routes.includes('graphql'), 'the numbers are asked for again');
  assert.ok(!routes.includes('view'), 'an unchanged conversation is not downloaded again');
});

it("never shows another agent's picture in a new widget, nor the old one once the new load has failed", async (t) => {
  const page = await showPanel(t, CORE_WIDGETS);
  t.after(() => (host.site.oap.fault = undefined));
  host.site.oap.fault = '403';
  // A range that no other test asks for, since the gateway would still have its answer.
  await replaceHtml(page, CORE_WIDGETS.replace('now-7d', 'now-4d'));
  assert.match((await settled(page, 4))[0], /error/);
  assert.equal(await page.$('agent-tokens-chart >>> [part~=legend]'), null);

  host.site.oap.fault = undefined;
  await replaceHtml(page, CORE_WIDGETS);
  await settled(page, 4);
  host.site.oap.fault = 'silent';
  const blank = await replaceHtml(page, CORE_WIDGETS.replace('Claude Code', 'Kiro'));
  assert.deepEqual(blank, ['agent-tokens-chart', 'cache-share-gauge']);
});

it('fills a box that it is alone in, scripts and scopes aside, and no other', async (t) => {
  const gauge = element('cache-share-gauge', { endpoint: '/oap', ...INPUTS });
  const scoped = element('oap-scope', {}, gauge);
  const boxes = [gauge, MODULE + gauge, MODULE + scoped, `<p>Text</p>${gauge}`, `<p>Text</p>${scoped}`];
  const page = await host.show(t, boxes.map((content) => `<div style="height: 500px">${content}</div>`).join(''));
  await assertReady(page, boxes.length);
  const heights = await page.$$eval('cache-share-gauge', (gauges) => gauges.map(({ offsetHeight }) => offsetHeight));
  assert.deepEqual(heights, [500, 500, 500, 280, 280]);
});

it('loads in a hidden tab of the page, and draws once that is shown', async (t) => {
  const page = await host.show(t, `<main hidden>${CORE_WIDGETS}</main>`);
  await assertReady(page, 4);
  await page.$eval('main', (main) => (main.hidden = false));
  await coreFlows(page);
});

it('loads in a background tab of the browser, and refreshes only in front', async (t) => {
  const page = await host.show(t, '<main></main>');
  await host.show(t, 'Another tab', { head: '' });
  await page.waitForFunction(() => document.hidden, { polling: 50 });
  const clock = await addClock(page);
  const chart = element('agent-tokens-chart', { endpoint: '/oap', ...INPUTS, refresh: '1s' });
  await page.$eval('main', (main, chart) => (main.innerHTML = chart), chart);
  await assertReady(page, 1);

  const asked = host.site.requests.length;
  await clock.skip(2500);
  await page.waitForNetworkIdle({ idleTime: 100 });
  assert.equal(host.site.requests.length, asked);
  await Promise.all([page.waitForResponse((response) => response.url().endsWith('/graphql')), page.bringToFront()]);
  await painted(page, 'agent-tokens-chart');
});

for (const style of ['transform: scale(0.5); transform-origin: 0 0', 'zoom: 0.5']) {
  it(`points at the right time and step under a parent with ${style.split(':')[0]}`, async (t) => {
    const page = await host.show(t, `<main style="width: 1200px">${CORE_WIDGETS}</main>`, {
      viewport: { ...TALL, width: 1280 },
    });
    await assertReady(page, 4);
    const clickTimeline = async (x, y) => {
      const box = await page.$eval('conversation-timeline', (timeline) => {
        timeline.step = '';
        return timeline.shadowRoot.querySelector('canvas').getBoundingClientRect().toJSON();
      });
      await page.mouse.click(box.x + x * box.width, box.y + y * box.height);
      return property(page, 'conversation-timeline', 'step');
    };
    const spots = Array.from({ length: 17 }, (_, index) => [0.13 + index * 0.05, 0.37]);
    const clickAll = async () => {
      const steps = [];
      for (const [x, y] of spots) steps.push(await clickTimeline(x, y));
      return steps;
    };
    const unscaled = await clickAll();
    assert.ok(new Set(unscaled).size > 2, 'some clicks hit steps');

    await page.$eval('main', (main, style) => (main.style.cssText += style), style);
    // A click is rounded to the screen's pixels, so one at the edge of a step may land beside it.
    const scaled = await clickAll();
    const hits = unscaled.filter(Boolean);
    const same = hits.filter((step) => scaled[unscaled.indexOf(step)] === step);
    assert.ok(same.length >= 0.7 * hits.length, `${same.length} of ${hits.length} clicks hit the same step`);

    const { range } = await property(page, 'agent-tokens-chart', 'data');
    await dragOver(page, 'agent-tokens-chart', 0.6, 0.9);
    const shareOf = async (name) =>
      (Date.parse(await property(page, 'oap-scope', name)) - range.fromMs) / (range.toMs - range.fromMs);
    assert.ok(Math.abs((await shareOf('from')) - 0.6) < 0.02);
    assert.ok(Math.abs((await shareOf('to')) - 0.9) < 0.02);
  });
}
