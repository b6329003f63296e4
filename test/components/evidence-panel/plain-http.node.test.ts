// The built element on the sample conversations, driven by real keys, on a page that is not a secure context.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { AGENTS, CONVERSATIONS, STEPS } from '../../../demo/sample-oap/conversations/names.js';
import { createSampleOap } from '../../../demo/sample-oap/index.js';
import { overHttp } from '../../../demo/sample-oap/node.js';
import { launchChromium } from '../../support/launch.js';
import { listen } from '../../support/serve-sample-oap.js';

const pageWith = (step: string) => `<!doctype html><html lang="en"><title>Wiki</title>
  <script type="module" src="/dist/browser/evidence-panel.js"></script>
  <evidence-panel endpoint="/oap" service="${AGENTS['claude-code']}" conversation="${CONVERSATIONS.showcase}" step="${step}"></evidence-panel>
  <textarea aria-label="Notes"></textarea>`;

describe('evidence-panel on plain http, by keyboard', () => {
  let browser, server, page;

  before(async () => {
    const backend = overHttp(createSampleOap({ contextPath: '/oap' }));
    server = await listen((request, env) => {
      const { pathname, searchParams } = new URL(request.url);
      if (pathname.startsWith('/oap/')) return backend(request, env);
      const [body, type] = pathname.startsWith('/dist/')
        ? [readFileSync(`.${pathname}`), 'text/javascript']
        : [pageWith(searchParams.get('step')), 'text/html'];
      return new Response(body, { headers: { 'content-type': type } });
    });
    // Localhost is a secure context, so the same server gets another name.
    browser = await launchChromium({ args: ['--host-resolver-rules=MAP wiki.test 127.0.0.1', '--no-proxy-server'] });
    page = await browser.newPage();
  });

  after(() => Promise.all([browser?.close(), server?.close()]));

  const inPanel = (read, ...values) => page.$eval('evidence-panel', read, ...values);
  const waitForText = (text: string) =>
    page.waitForFunction(
      (text) => document.querySelector('evidence-panel').shadowRoot?.textContent.includes(text),
      {},
      text,
    );

  async function open(step: string) {
    await page.goto(`http://wiki.test:${server.port}/?step=${step}`);
    await page.waitForSelector('evidence-panel:state(ready)');
    assert.equal(await page.evaluate(() => Boolean(navigator.clipboard ?? crypto.subtle)), false);
  }

  async function tabTo(label: string) {
    for (let presses = 0; presses < 12; presses++) {
      await page.keyboard.press('Tab');
      const focused = await inPanel(
        ({ shadowRoot }) => shadowRoot.activeElement?.closest('button, summary')?.textContent,
      );
      if (focused?.trim().startsWith(label)) return;
    }
    assert.fail(`Tab never reached ${label}`);
  }

  async function use(label: string) {
    await tabTo(label);
    await page.keyboard.press('Enter');
  }

  it('opens a failure’s full result and copies it', async () => {
    await open(STEPS.showcase.failedTest);
    await use('Result');
    await use('Full text');
    await waitForText('Digest checked');
    await use('Copy');
    await waitForText('Copied');
    await page.focus('textarea');
    await page.keyboard.press('v', { commands: ['Paste'] });
    const pasted = await page.$eval('textarea', ({ value }) => value);
    assert.ok(pasted.length > 2000 && pasted.includes('FAIL'));
  });

  it('rebuilds and checks a prompt', async () => {
    await open(STEPS.showcase.changedHistory);
    await tabTo('Evidence');
    await page.keyboard.press('End');
    await waitForText('Digest checked');
    await use('What changed');
    await waitForText('It first differs in message');
  });
});
