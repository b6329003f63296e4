import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AGENTS, CONVERSATIONS } from '../../demo/sample-oap/conversations/index.js';
import { notReady, settled } from '../support/pages.js';
import { useHost } from './host.js';

/** What shows that each widget is drawn. */
const CONTENT = {
  'agent-tokens-chart': 'canvas',
  'conversation-timeline': 'canvas',
  'conversation-insights': 'canvas',
  'conversation-transcript': '.row',
  'conversation-list': '[role=gridcell]',
};
const TAGS = Object.keys(CONTENT);

describe('widgets that were never scrolled to', () => {
  const host = useHost();

  /** The page's `faults()` names the widgets that are blank, or drawn for another width than they have. */
  async function show(t) {
    const inputs = `endpoint="/oap" service="${AGENTS['claude-code']}" conversation="${CONVERSATIONS.showcase}"`;
    const widgets = TAGS.map((tag) => `<${tag} ${tag.endsWith('insights') ? 'view="context"' : ''}></${tag}>`);
    const markup = `<div style="height: 1500px"></div><oap-scope ${inputs}>${widgets.join('')}</oap-scope>`;
    const page = await host.show(t, markup);
    assert.deepEqual(notReady(await settled(page, TAGS.length)), []);
    await page.waitForNetworkIdle({ idleTime: 200 });
    await page.evaluate((content) => {
      window.faults = () =>
        Object.entries(content).flatMap(([tag, selector]) => {
          const { shadowRoot } = document.querySelector(tag);
          const found = shadowRoot.querySelector(selector);
          if (!found) return `${tag}: blank`;
          const grid = shadowRoot.querySelector('[role=grid]');
          // On a screen a table may scroll sideways, if it shows that it does. Paper cannot.
          const scrolls = !matchMedia('print').matches && grid?.querySelector('.table-more').checkVisibility();
          if (grid && !scrolls && grid.scrollWidth > grid.clientWidth + 1) return `${tag}: cut`;
          if (selector !== 'canvas') return [];
          const { width, height, clientWidth } = found;
          if (!width || !found.getContext('2d').getImageData(0, 0, width, height).data.some(Boolean))
            return `${tag}: blank`;
          return Math.abs(width / devicePixelRatio - clientWidth) > 1 ? `${tag}: stretched` : [];
        });
    }, CONTENT);
    return page;
  }

  it('are drawn for the width of a PDF’s paper, and fit the screen again afterwards', async (t) => {
    const page = await show(t);
    await page.evaluate(() => {
      const grid = document.querySelector('conversation-list').shadowRoot.querySelector('[role=grid]');
      window.listFit = () =>
        `${grid.style.getPropertyValue('--_view-width')} ${getComputedStyle(grid.firstElementChild).fontSize}`;
      window.fitBefore = listFit();
      window.paper = matchMedia('print');
      window.paper.addEventListener('change', () => (window.printed ??= [document.body.clientWidth, faults()]));
    });
    await page.pdf({ format: 'A4' });
    assert.deepEqual(page.problems, []);
    const [widthPx, onPaper] = await page.evaluate(() => window.printed);
    assert.ok(widthPx < 800, `${widthPx} px`);
    assert.deepEqual(onPaper, []);

    await page.setViewport({ width: 1280, height: 5000 });
    await page.waitForFunction(() => faults().length === 0 && listFit() === fitBefore);
    assert.deepEqual(page.problems, []);
  });

  it('are drawn before a host’s own call to print() goes on', async (t) => {
    const page = await show(t);
    const [before, during] = await page.evaluate(() => [faults(), (dispatchEvent(new Event('beforeprint')), faults())]);
    assert.ok(before.includes('agent-tokens-chart: blank'));
    assert.deepEqual(during, []);

    // The event alone does not apply the styles for paper, as a real print() goes on to do.
    await page.emulateMediaType('print');
    assert.deepEqual(await page.evaluate(() => faults()), []);
  });
});
