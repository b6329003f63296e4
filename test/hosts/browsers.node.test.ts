// The same checks in each engine but Chromium, which runs all other tests.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { until } from '../support/wait.js';
import { launchFirefox } from './firefox.js';
import {
  assertReady,
  assertSavesImage,
  CORE_WIDGETS,
  coreFlows,
  element,
  EVERY_WIDGET,
  INPUTS,
  painted,
  skipWithout,
  useHost,
  visitEveryWidget,
} from './host.js';
import { launchWebKit } from './webkit.js';

const BROWSERS = [
  { name: 'Firefox', launch: launchFirefox, skip: skipWithout('firefox-esr') },
  { name: 'WebKit', launch: launchWebKit, skip: skipWithout('WebKitWebDriver') || skipWithout('xvfb-run') },
];

for (const { name, launch, skip } of BROWSERS) {
  describe(`in ${name}`, { skip }, () => {
    const host = useHost({ launch });

    it('notices an uncaught error, which the other checks rely on', async (t) => {
      const page = await host.show(t, '<script>throw new Error("On purpose")</script>', { head: '' });
      await until(() => page.evaluate(() => {}).then(() => page.problems.length > 0));
      assert.match(page.problems.join(), /On purpose/);
    });

    it('runs the core flows, and saves a chart as an image', async (t) => {
      const page = await host.show(t, CORE_WIDGETS);
      await coreFlows(page);
      await assertSavesImage(page, 'agent-tokens-chart');
    });

    it('shows every widget', async (t) => {
      await visitEveryWidget(await host.show(t, EVERY_WIDGET));
    });

    it('lays out the explorer by its own width, with one count of secrets', async (t) => {
      const page = await host.show(t, element('conversation-explorer', { endpoint: '/oap', ...INPUTS }));
      await assertReady(page, 1);
      const shownCounts = await page.waitForFunction(
        () => {
          const { shadowRoot } = document.querySelector('conversation-explorer');
          const views = ['conversation-timeline', 'conversation-transcript', 'evidence-panel'];
          const counts = views.map((tag) => shadowRoot.querySelector(tag)?.shadowRoot.querySelector('.masked'));
          return counts.every(Boolean) && counts.map((count) => count.checkVisibility());
        },
        { polling: 50 },
      );
      assert.deepEqual(await shownCounts.jsonValue(), [false, true, false]);
    });

    it('gives a picker the height of the fields beside it', async (t) => {
      const page = await host.show(t, element('conversation-list', { endpoint: '/oap', ...INPUTS }));
      await assertReady(page, 1);
      const [picker, field] = await page.$eval('conversation-list', ({ shadowRoot }) =>
        ['select', 'input'].map((tag) => shadowRoot.querySelector(tag).offsetHeight),
      );
      assert.equal(picker, field);
    });

    it('runs the iframe page', async (t) => {
      const src = `/embed?${new URLSearchParams({ widget: 'conversation-timeline', ...INPUTS })}`;
      const page = await host.show(t, `<iframe src="${src}" width="900" height="500"></iframe>`, { head: '' });
      const frame = await until(() => page.frames()[1]);
      await assertReady(frame, 1);
      await painted(frame, 'conversation-timeline');
      assert.deepEqual(page.problems, []);
    });
  });
}
