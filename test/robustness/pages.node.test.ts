// The built files in a whole page, through the gateway, over real sockets and with real keys.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import papa from 'papaparse';
import { startGateway } from '../support/gateway.js';
import { launchChromium } from '../support/launch.js';
import { listen, startSampleOap } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';
import { conversationOf, eventsOf, inputsOf, PLAIN_NAMES, STEPS } from './support/world.js';

const TAGS = readdirSync('components').filter((name) => name.includes('-') && name !== 'oap-scope');
const odd = (word: string) => `${word} R&D+1/2 "a", 'b' 100%25 日本語`;
const ODD_NAMES = {
  service: odd('agent'),
  instance: odd('runtime'),
  tool: odd('tool'),
  model: odd('model'),
  conversation: odd('id'),
};
const FROM_TO = { from: inputsOf().from, to: inputsOf().to };

let browser, oap, gateway, host;
before(async () => {
  oap = await startSampleOap({
    events: [...eventsOf(), ...eventsOf(ODD_NAMES, 2)],
    conversations: [conversationOf(), conversationOf(ODD_NAMES)],
  });
  host = await listen(() => {
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><script type="module" src="${gateway.url}/widgets/all.js"></script>`;
    return new Response(page, { headers: { 'Content-Type': 'text/html' } });
  });
  gateway = await startGateway(oap.endpoint, '--allow-conversations', '--allow-origin', host.url);
  browser = await launchChromium({ defaultViewport: { width: 1200, height: 900 } });
});
after(async () => {
  await browser?.close();
  await Promise.all([gateway, host, oap].map((server) => server?.close()));
});

async function newPage(t, url: string) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.setDefaultTimeout(60_000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  // tsx wraps named functions in a helper, also those that are sent to the page.
  await page.evaluateOnNewDocument('self.__name = (value) => value');
  await page.goto(url);
  return page;
}

function fillPage(page, widgets: (string | [tag: string, attributes: object])[], inputs: object) {
  const create = (inputs, widgets) => {
    const make = ([tag, attributes]) => {
      const element = document.createElement(tag);
      for (const [name, value] of Object.entries<string>(attributes)) element.setAttribute(name, value);
      return element;
    };
    const scope = make(['oap-scope', inputs]);
    scope.append(...widgets.map((each) => make(typeof each === 'string' ? [each, {}] : each)));
    document.body.replaceChildren(scope);
  };
  return page.evaluate(create, { endpoint: `${gateway.url}/oap`, ...inputs }, widgets);
}

/** Waits until the page's widgets have all settled, and gives what each reports. */
async function outcomes(page) {
  const read = () => {
    const widgets = [...document.querySelectorAll<any>('oap-scope > *, main > *')];
    const isSettled = widgets.length > 0 && widgets.every(({ status }) => /ready|empty|error|idle/.test(status));
    return isSettled && JSON.stringify(widgets.map(({ status, error, data }) => ({ status, code: error?.code, data })));
  };
  return JSON.parse(await (await page.waitForFunction(read)).jsonValue());
}

const statuses = async (page) => (await outcomes(page)).map(({ status, code }) => code ?? status);

/** Puppeteer's own wait for a selector misses changes inside shadow roots. */
const waitFor = (page, selector: string) => until(() => page.$(selector), selector);
const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));
const click = async (page, selector: string) => (await waitFor(page, selector)).click();

describe('names with &, +, /, quotes, commas and CJK', () => {
  it('travel from a pick in each list to the charts, a conversation, its files and a CSV', async (t) => {
    const page = await newPage(t, host.url);
    const lists = [
      ['agent-list', { id: 'agents' }],
      ['agent-list', { id: 'runtimes', of: 'runtimes' }],
      'mcp-tool-list',
      'conversation-list',
    ];
    await fillPage(
      page,
      [
        ...lists,
        ['agent-tokens-chart', { by: 'model' }],
        'mcp-tool-chart',
        ['evidence-panel', { tab: 'prompt' }],
      ] as any,
      FROM_TO,
    );
    for (const list of ['#agents', '#runtimes', 'mcp-tool-list', 'conversation-list']) {
      await outcomes(page);
      await click(page, `${list} >>> [role=gridcell][title*="日本語"]`);
    }
    const inputs = await page.$eval('oap-scope', ({ service, instance, tool, conversation }) => ({
      service,
      instance,
      tool,
      conversation,
    }));
    assert.deepEqual({ ...inputs, model: ODD_NAMES.model }, ODD_NAMES);

    const [tokens, tool, panel] = (await outcomes(page)).slice(lists.length);
    // Five hours of 20 input and 90 cached tokens, and 1 to 5 of output.
    assert.deepEqual(
      tokens.data.series.map(({ name, total }) => [name, total]),
      [[ODD_NAMES.model, 565]],
    );
    assert.equal(tool.data.series[0].total, 5);
    assert.equal(panel.data.summary.title, ODD_NAMES.conversation);

    await page.$eval('oap-scope', (scope, step) => (scope.step = step), STEPS.call);
    await waitFor(page, 'evidence-panel >>> .file-task[data-state=done]');
    const { searchParams } = oap.requests.findLast(({ route }) => route === 'files').url;
    assert.deepEqual(
      ['service', 'instance', 'session'].map((name) => searchParams.get(name)),
      [ODD_NAMES.service, ODD_NAMES.instance, ODD_NAMES.conversation],
    );

    for (const [tag, name] of [
      ['agent-tokens-chart', ODD_NAMES.model],
      ['conversation-list', ODD_NAMES.instance],
    ]) {
      if (tag.endsWith('-chart'))
        await page.$eval(tag, ({ shadowRoot }) => shadowRoot.querySelector('.opens-menu').click());
      await page.waitForFunction(
        (tag) => document.querySelector(tag).shadowRoot.querySelector('.csv'),
        { polling: 50 },
        tag,
      );
      const [fileName, text] = await page.$eval(tag, (widget) => {
        return new Promise((resolve) => {
          HTMLAnchorElement.prototype.click = function () {
            resolve(fetch(this.href).then(async (file) => [this.download, await file.text()]));
          };
          widget.shadowRoot.querySelector('.csv').click();
        });
      });
      assert.match(fileName, /^[\p{L}\d-]*agent-R-D-1-2-a-b-100-25-日本語[\p{L}\d-]*\.csv$/u);
      assert.ok(
        papa
          .parse<string[]>(text)
          .data.flat()
          .some((cell) => cell.includes(name)),
        text,
      );
    }
  });

  it('reach every element through /embed, on a gateway that serves only that agent', async (t) => {
    const limited = await startGateway(oap.endpoint, '--allow-conversations', '--service', ODD_NAMES.service);
    const page = await newPage(t, 'about:blank');
    t.after(() => limited.close());
    for (const widget of TAGS) {
      await page.goto(
        `${limited.url}/embed?${new URLSearchParams({ widget, ...inputsOf(ODD_NAMES), instance: ODD_NAMES.instance })}`,
      );
      assert.deepEqual(await statuses(page), ['ready'], widget);
    }
    assert.deepEqual(limited.log, []);
  });
});

describe('a connection that breaks', { timeout: 240_000 }, () => {
  const WIDGETS = ['agent-tokens-chart', 'conversation-list', 'conversation-transcript'];

  it('between the gateway and OAP is named, costs no data, and is recovered from', async (t) => {
    const page = await newPage(t, host.url);
    t.after(() => (oap.oap.fault = undefined));
    const reload = () => page.$$eval('oap-scope > *', (widgets) => widgets.forEach((widget) => widget.reload()));
    await fillPage(page, WIDGETS, { ...inputsOf(), 'conversation-instance': PLAIN_NAMES.instance });
    const good = await outcomes(page);
    for (const [fault, codes] of [
      ['refused', /^bad-gateway$/],
      // The gateway reads a query's reply whole, but streams a document. A browser that has none of that yet reports
      // the same as for no connection.
      ['cut', /^(bad-gateway|cut-off|unreachable)$/],
      ['html', /^bad-gateway$/],
      ['429', /^rate-limited$/],
    ] as const) {
      oap.oap.fault = fault;
      await reload();
      const failed = await outcomes(page);
      for (const { code } of failed) assert.match(code, codes);
      assert.deepEqual(
        failed.map(({ data }) => data),
        good.map(({ data }) => data),
      );
      oap.oap.fault = undefined;
      await reload();
      assert.deepEqual(await outcomes(page), good);
    }
  });

  it('because the widgets left is closed all the way to OAP', async (t) => {
    const page = await newPage(t, host.url);
    t.after(() => (oap.oap.fault = undefined));
    oap.oap.fault = { name: 'stalled', route: 'view' };
    // The other tests' gateway has kept the document, and would not ask OAP.
    const own = await startGateway(oap.endpoint, '--allow-conversations', '--allow-origin', host.url);
    t.after(() => own.close());
    await fillPage(page, WIDGETS, { ...inputsOf(), endpoint: `${own.url}/oap` });
    await waitFor(page, 'conversation-transcript:state(streaming)');
    const request = oap.requests.findLast(({ route }) => route === 'view');
    assert.equal(request.outcome, 'open');
    await fillPage(page, [], {});
    while (request.outcome === 'open') await nextFrame(page);
    assert.equal(request.outcome, 'aborted');
  });
});

describe('a reader who leaves before OAP has answered', { timeout: 120_000 }, () => {
  it("is not logged as OAP's failure", async (t) => {
    const page = await newPage(t, host.url);
    t.after(() => (oap.oap.fault = undefined));
    oap.oap.fault = { name: 'silent', route: 'view' };
    oap.requests.length = 0;
    const own = await startGateway(oap.endpoint, '--allow-conversations', '--allow-origin', host.url);
    t.after(() => own.close());
    const request = () => oap.requests.find(({ route }) => route === 'view');
    await fillPage(page, ['conversation-timeline'], { ...inputsOf(), endpoint: `${own.url}/oap` });
    while (!request()) await nextFrame(page);
    await fillPage(page, [], {});
    while (request().outcome === 'open') await nextFrame(page);
    assert.deepEqual([request().outcome, own.log], ['aborted', []]);
  });
});

describe('every element', () => {
  const MOST_STOPS = 25;

  async function emulate(page, features: Record<string, string>) {
    const session = await page.createCDPSession();
    await session.send('Emulation.setEmulatedMedia', {
      features: Object.entries(features).map(([name, value]) => ({ name, value })),
    });
  }

  /** Runs in the page: the focused element, and whether it or its active part has an outline. */
  function describeFocus() {
    let focused: any = document.activeElement;
    while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    if (focused.id === 'end') return undefined;
    const candidates = [focused, focused.ariaActiveDescendantElement, focused.parentElement].filter(Boolean);
    const isOutlined = candidates.some((each) =>
      [null, '::after'].some((pseudo) => {
        const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(each, pseudo);
        return outlineStyle !== 'none' && parseFloat(outlineWidth) >= 1 && outlineColor !== 'rgba(0, 0, 0, 0)';
      }),
    );
    const { width, height } = focused.getBoundingClientRect();
    return { name: `${focused.localName}.${focused.className}`, isVisible: isOutlined && width > 1 && height > 1 };
  }

  for (const colors of ['none', 'active']) {
    it(`shows the focus on every Tab stop, with forced-colors: ${colors}`, async (t) => {
      const page = await newPage(t, host.url);
      await emulate(page, { 'forced-colors': colors });
      const unseen = [];
      for (const tag of TAGS) {
        await fillPage(page, [tag], { ...inputsOf(), step: STEPS.edit });
        assert.deepEqual(await statuses(page), ['ready'], tag);
        await page.evaluate(() => {
          const [start, end] = ['start', 'end'].map((id) => Object.assign(document.createElement('input'), { id }));
          document.body.prepend(start);
          document.body.append(end);
          start.focus();
        });
        const most = /dashboard|explorer/.test(tag) ? MOST_STOPS : Infinity;
        for (let stops = 0; stops < most; stops++) {
          await page.keyboard.press('Tab');
          const focus = await page.evaluate(describeFocus);
          if (!focus) break;
          if (!focus.isVisible) unseen.push(`${tag} ${focus.name}`);
          assert.ok(stops < 2 * MOST_STOPS, `${tag} does not let the focus go`);
        }
      }
      assert.deepEqual(unseen, []);
    });
  }

  it('stops moving with reduced motion', async (t) => {
    const page = await newPage(t, host.url);
    t.after(() => ((oap.oap.fault = undefined), oap.oap.resume()));
    const moving = () =>
      page.$$eval('body >>> *', (all) =>
        all.flatMap((element) =>
          [null, '::before', '::after'].flatMap((pseudo) => {
            const { animationName, transitionDuration, scrollBehavior } = getComputedStyle(element, pseudo);
            // A message may have been replaced since it was found, and then has no style at all.
            if (!element.isConnected) return [];
            const moves = animationName !== 'none' || /[1-9]/.test(transitionDuration) || scrollBehavior === 'smooth';
            return moves ? `${element.className}${pseudo ?? ''}` : [];
          }),
        ),
      );
    oap.oap.fault = 'silent';
    await fillPage(page, TAGS, { ...inputsOf(), step: STEPS.edit });
    await waitFor(page, 'body >>> .spinner');
    assert.ok((await moving()).includes('spinner'));
    await emulate(page, { 'prefers-reduced-motion': 'reduce' });
    assert.deepEqual(await moving(), []);
    oap.oap.fault = undefined;
    oap.oap.resume();
    await outcomes(page);
    assert.deepEqual(await moving(), []);
  });

  it("repaints its canvas for forced colours, and for another screen's density", async (t) => {
    const page = await newPage(t, host.url);
    await fillPage(page, ['agent-tokens-chart', 'conversation-timeline'], inputsOf());
    await outcomes(page);
    const pictures = () =>
      page.$$eval('body >>> canvas', (all) => all.map((canvas) => [canvas.width, canvas.toDataURL()]));
    const untilAll = (holds) => until(async () => (await pictures()).every(holds), String(holds));
    const before = await pictures();
    assert.equal(before.length, 2);
    await emulate(page, { 'forced-colors': 'active' });
    await untilAll(([, picture], index) => picture !== before[index][1]);
    await page.setViewport({ width: 1200, height: 901, deviceScaleFactor: 2 });
    await untilAll(([width], index) => Math.abs(width - 2 * before[index][0]) <= 2);
  });
});
