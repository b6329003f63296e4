import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../../support/launch.js';
import { listen } from '../../support/serve-sample-oap.js';
import { documentOf, START_MS, step, talk } from '../../support/small-documents.js';

const GUTTER_PX = 92;
/** With no subagents or tokens the eight lanes are 34 px high, below 62 px of overview and ruler. */
const TOOLS_Y = 62 + 4.5 * 34;
const steps = [
  step('message.external', 'ask', 0, { text: 'Run the tests' }),
  step('tool', 'build', 20, { name: 'Bash', text: '{"command":"npm run \\"build', request_to_result_ms: 10_000 }),
  step('tool', 'check', 60, { name: 'Bash', failed: true, request_to_result_ms: 5000 }),
  step('message.assistant', 'reply', 100),
];
let browser, server, page;

before(async () => {
  const { outputFiles } = await build({
    entryPoints: ['components/conversation-timeline/define.ts'],
    external: ['#locales/*'],
    bundle: true,
    write: false,
    format: 'esm',
    target: 'es2022',
  });
  server = await listen(({ url }) => {
    const { pathname, searchParams } = new URL(url);
    const reply = (body, type) => new Response(body, { headers: { 'content-type': type } });
    if (pathname === '/widget.js') return reply(outputFiles[0].text, 'text/javascript');
    if (pathname === '/view.json') return Response.json(documentOf({ talks: [talk('t', steps)] }));
    return reply(
      `<!doctype html><meta name="viewport" content="width=device-width"><script type="module" src="/widget.js"></script>
      <body style="height: 3000px"><div ${searchParams.get('parent')}><conversation-timeline src="/view.json"></conversation-timeline></div><button id="next">Next</button>`,
      'text/html',
    );
  });
  browser = await launchChromium();
});
after(() => Promise.all([browser?.close(), server?.close()]));

const WIDGET = `document.querySelector('conversation-timeline')`;
const part = (selector) => `${WIDGET}.shadowRoot.querySelector('${selector}')`;
const range = () => page.evaluate(`${WIDGET}.visibleRange`);
const spanMs = async () => range().then(({ fromMs, toMs }) => toMs - fromMs);

async function open(parent = '', viewport = {}) {
  await page?.close();
  page = await browser.newPage();
  await page.setViewport({ width: 1000, height: 700, ...viewport });
  await page.goto(`${server.url}/?parent=${encodeURIComponent(parent)}`);
  await page.waitForFunction(`${WIDGET}.status === 'ready'`);
}

/** Where a second of the conversation is on the screen. */
async function pointAt(seconds, y = TOOLS_Y): Promise<[number, number]> {
  const { fromMs, toMs } = await range();
  const { left, top, width } = await page.evaluate(`${part('canvas')}.getBoundingClientRect().toJSON()`);
  const ownWidth = await page.evaluate(`${part('canvas')}.clientWidth`);
  const x = GUTTER_PX + ((START_MS + seconds * 1000 - fromMs) / (toMs - fromMs)) * (ownWidth - GUTTER_PX);
  return [left + (x * width) / ownWidth, top + (y * width) / ownWidth];
}

async function drag([x, y], [toX, toY]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(toX, toY, { steps: 4 });
  await page.mouse.up();
}

for (const parent of ['', 'dir="rtl"', 'style="transform: scale(0.5)"', 'style="zoom: 1.25"']) {
  test(`hover tells what a step is, and a click selects it, in <div ${parent}>`, async () => {
    await open(parent, { deviceScaleFactor: 1.5 });
    await page.mouse.move(...(await pointAt(29)));
    await page.waitForFunction(`!${part('.tooltip')}.hidden`);
    assert.match(
      await page.evaluate(`${part('.tooltip')}.innerText`),
      /Bash\s+npm run "build[^]*10s from request to result/,
    );
    await page.mouse.click(...(await pointAt(63)));
    assert.equal(await page.evaluate(`${WIDGET}.step`), 'check');
    const density = await page.evaluate(`${part('canvas')}.width / ${part('canvas')}.getBoundingClientRect().width`);
    assert.ok(Math.abs(density - 1.5) < 0.01, `${density} canvas pixels per screen pixel`);
  });
}

test('Ctrl+wheel zooms in place, a drag pans, the overview marks a range, and a plain wheel is the page’s', async () => {
  await open();
  const [x, y] = await pointAt(60);
  await page.mouse.move(x, y);
  await page.keyboard.down('Control');
  for (let notch = 0; notch < 3; notch++) await page.mouse.wheel({ deltaY: -100 });
  await page.keyboard.up('Control');
  await page.waitForFunction(`${WIDGET}.visibleRange.toMs - ${WIDGET}.visibleRange.fromMs < 30_000`);
  const [zoomedX] = await pointAt(60);
  // A wheel event names a whole pixel, and the zoom makes what it cut off four times as large.
  assert.ok(Math.abs(zoomedX - x) < 4, `moved from ${x} to ${zoomedX}`);

  await drag([x, y], [x - 200, y]);
  assert.ok(Math.abs((await pointAt(60))[0] - (zoomedX - 200)) < 1.5);
  assert.equal(await page.evaluate(`${WIDGET}.step + scrollY`), '0');

  await page.keyboard.press('0');
  await drag(await pointAt(20, 12), await pointAt(30, 12));
  const { fromMs, toMs } = await range();
  assert.deepEqual(
    [fromMs, toMs].map((atMs) => Math.round((atMs - START_MS) / 1000)),
    [20, 30],
  );

  await page.mouse.move(x, y);
  await page.mouse.wheel({ deltaY: 120 });
  await page.waitForFunction('scrollY > 0');
  assert.deepEqual(await range(), { fromMs, toMs });
});

test('two fingers zoom, and one scrolls the page', async () => {
  await open('', { hasTouch: true, isMobile: true });
  const wholeMs = await spanMs();
  const [left, right] = [await page.touchscreen.touchStart(450, 250), await page.touchscreen.touchStart(550, 250)];
  for (let spread = 60; spread <= 200; spread += 20) {
    await left.move(500 - spread, 250);
    await right.move(500 + spread, 250);
  }
  await left.end();
  await right.end();
  assert.ok(Math.abs(wholeMs / (await spanMs()) - 4) < 0.2);
  const finger = await page.touchscreen.touchStart(500, 380);
  for (let y = 360; y > 150; y -= 30) await finger.move(500, y);
  await finger.end();
  await page.waitForFunction('scrollY > 0');
});

test('the canvas is one Tab stop, whose arrow keys select, announce and stay away from the page', async () => {
  await open();
  await page.evaluate(
    `addEventListener('keydown', ({ key }) => (window.heard = key)); document.querySelector('#next').focus()`,
  );
  await page.keyboard.down('Shift');
  await page.keyboard.press('Tab');
  await page.keyboard.up('Shift');
  const selected = [];
  for (const key of ['ArrowRight', 'ArrowDown', 'ArrowDown', 'ArrowRight']) {
    await page.keyboard.press(key);
    selected.push(await page.evaluate(`${WIDGET}.step`));
  }
  assert.deepEqual(selected, ['ask', 'reply', 'build', 'check']);
  await page.waitForFunction(`${part('.stage [role=status]')}.textContent.includes('Failure')`);
  assert.deepEqual(await page.evaluate('[heard, scrollY]'), ['Tab', 0]);
  await page.keyboard.press('Tab');
  assert.equal(await page.evaluate('document.activeElement.id'), 'next');
});
