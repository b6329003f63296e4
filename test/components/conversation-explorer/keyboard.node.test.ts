// Drives the demo page, on the built files, with real key presses.
import assert from 'node:assert/strict';

import { after, before, test } from 'node:test';
import { CONVERSATIONS, STEPS } from '../../../demo/sample-oap/conversations/names.js';
import { launchChromium } from '../../support/launch.js';
import { openPage, startCommand } from '../../support/pages.js';

let demo, browser;

before(async () => {
  demo = await startCommand(process.execPath, ['--import', 'tsx', 'demo/main.ts']);
  browser = await launchChromium();
});

after(async () => {
  demo?.stop();
  await browser?.close();
});

const isReady = () => document.querySelector('conversation-explorer').status === 'ready';

function partShows(tag, selector, text) {
  const part = document.querySelector('conversation-explorer').shadowRoot.querySelector(tag);
  return part?.checkVisibility() && part.shadowRoot.querySelector(selector)?.innerText.includes(text);
}

function isFocused(selector) {
  let element = document.activeElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element.matches(selector);
}

for (const width of [480, 1500]) {
  test(`at ${width} px, keys alone pick a conversation, search, reach a failure and read its evidence`, async (t) => {
    const page = await openPage(t, browser, `${demo.url}/explorer.html`, { width, height: 900 });
    await page.waitForFunction(isReady);
    const { keyboard } = page;
    const tabTo = async (selector, { back = false } = {}) => {
      for (let presses = 0; presses < 25; presses++) {
        if (back) await keyboard.down('Shift');
        await keyboard.press('Tab');
        await keyboard.up('Shift');
        if (await page.evaluate(isFocused, selector)) return;
      }
      assert.fail(`Tab does not reach ${selector}`);
    };
    const shows = (...where) => page.waitForFunction(partShows, {}, ...where);
    const param = (name) => new URL(page.url()).searchParams.get(name);

    await tabTo('[aria-label="Filter by title"]');
    await keyboard.type('double charges');
    await tabTo('[role=grid]');
    await keyboard.press('Home');
    await keyboard.press('Enter');
    await page.waitForFunction(isReady);

    await tabTo('[aria-label="Search this conversation"]');
    await keyboard.type('npm test');
    await tabTo('select');
    await keyboard.press('ArrowDown');
    await shows('conversation-transcript', '.count', '1 match');
    await tabTo('[aria-label="Next match"]');
    await keyboard.press('Enter');
    await shows('conversation-transcript', '.step.selected', 'Failed');

    if (width < 720) {
      await tabTo('.turns [data-side=evidence]', { back: true });
      await keyboard.press('Enter');
    }
    await tabTo('[role=tab]');
    await shows('evidence-panel', '[role=tabpanel]', 'npm test -- test/payments');
    await keyboard.press('ArrowRight');
    await page.waitForFunction(() => location.search.includes('tab='));
    assert.deepEqual(['conversation', 'step', 'tab'].map(param), [
      CONVERSATIONS.showcase,
      STEPS.showcase.failedTest,
      'details',
    ]);

    await page.reload();
    await page.waitForFunction(isReady);
    await shows('conversation-transcript', '.step.selected', 'Failed');
    if (width < 720) await page.click('conversation-explorer >>> .turns [data-side=evidence]');
    await shows('evidence-panel', '[role=tab][aria-selected=true]', 'Details');
    await page.goBack();
    await page.waitForFunction(() => document.querySelector('conversation-explorer').conversation === '');
    await shows('conversation-list', '.heading', 'Conversations');
    assert.deepEqual(page.problems, []);
  });
}
