import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { clickIn, openPage } from '../support/pages.js';
import {
  assertReady,
  CORE_WIDGETS,
  coreFlows,
  element,
  INPUTS,
  painted,
  property,
  skipWithout,
  useHost,
} from './host.js';
import { recipe, scratchFolder } from './recipes.js';

describe('in MkDocs Material', { skip: skipWithout('mkdocs') }, () => {
  const host = useHost();

  function buildSite(t): string {
    const folder = scratchFolder(t);
    const transcript = element('conversation-transcript', { endpoint: '/oap', ...INPUTS });
    const url = `${host.site.url}/wiki/`;
    mkdirSync(`${folder}/docs`);
    writeFileSync(`${folder}/mkdocs.yml`, `site_name: Wiki\nsite_url: ${url}\n${recipe('MkDocs Material', 'yaml')}`);
    writeFileSync(`${folder}/docs/index.md`, `# Usage\n\n<div>\n${CORE_WIDGETS}\n</div>\n\n[Read on](review.md)\n`);
    writeFileSync(`${folder}/docs/review.md`, `# Review\n\n<div>\n${transcript}\n</div>\n`);
    execFileSync('mkdocs', ['build', '--quiet'], { cwd: folder });
    for (const path of readdirSync(`${folder}/site`, { recursive: true }).filter((path) =>
      /\.(html|js|css|json|xml|png)$/.test(path),
    )) {
      host.site.serve(`/wiki/${path.replace('index.html', '')}`, readFileSync(`${folder}/site/${path}`));
    }
    return url;
  }

  it('runs the core flows, follows the dark switch, and survives instant navigation', async (t) => {
    const page = await openPage(t, host.browser, buildSite(t));
    await coreFlows(page);

    const schemes = () =>
      page.$$eval('article :is(agent-tokens-chart, conversation-timeline)', (widgets) =>
        widgets.map(({ shadowRoot }) => getComputedStyle(shadowRoot.querySelector('[part~=frame]')).colorScheme),
      );
    const picture = () =>
      page.$eval('conversation-timeline', ({ shadowRoot }) => shadowRoot.querySelector('canvas').toDataURL());
    assert.deepEqual(await schemes(), ['light', 'light']);
    const light = await picture();
    await page.click('label[title="Dark"]');
    await page.waitForFunction(
      (light) =>
        document.querySelector('conversation-timeline').shadowRoot.querySelector('canvas').toDataURL() !== light,
      {},
      light,
    );
    assert.deepEqual(await schemes(), ['dark', 'dark']);

    await page.evaluate(() => (window.isSamePage = true));
    await page.locator('article a[href$="review/"]').click();
    await page.waitForSelector('conversation-transcript');
    await assertReady(page, 1);
    // Material binds s, f and / to its search, and n and p to the next and previous page.
    await clickIn(page, 'conversation-transcript', 'input[type=search]');
    await page.keyboard.type('pfs/n');
    await page.waitForFunction(() => document.querySelector('conversation-transcript').search === 'pfs/n');
    assert.equal(await property(page, '[data-md-toggle=search]', 'checked'), false);

    await page.goBack();
    await assertReady(page, 4);
    await page.$eval('agent-tokens-chart', (chart) => chart.scrollIntoView());
    await painted(page, 'agent-tokens-chart');
    assert.ok(await page.evaluate(() => window.isSamePage));
  });
});
