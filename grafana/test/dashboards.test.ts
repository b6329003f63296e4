import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CONVERSATIONS, SENDERS, STEPS } from '../../demo/sample-oap/conversations/names.js';
import { WIDGET_TAGS } from '../../test/support/pages.js';
import { WIDGETS } from '../src/panel/widgets.js';
import {
  becomes,
  clickInPanel,
  dashboardOf,
  onEachRelease,
  PLUGIN,
  readJson,
  variableBecomes,
  widgetGives,
  widgetIn,
} from './support/grafana.js';
import { screenshot } from './support/screenshots.js';

const shipped = (name: string) => readJson(`${PLUGIN}/dashboards/${name}.json`);

async function expectReady(page, { panels }) {
  for (const { id, type } of panels)
    if (type !== 'native') await widgetGives(page, id, 'widget.error ?? widget.status', 'ready');
  assert.deepEqual(page.problems, []);
}

onEachRelease(
  'On sample data',
  () => ({}),
  (site) => {
    async function shootBothThemes(page, name: string) {
      await screenshot(page, `${site.release}-${name}-dark`);
      await page.evaluate(() => setTheme('light'));
      await screenshot(page, `${site.release}-${name}-light`);
    }

    it('the spend dashboard starts on all agents, and narrows to a picked agent and runtime', async (t) => {
      const dashboard = shipped('spend');
      const page = await site.open(t, { dashboard }, { height: 1450 });
      await expectReady(page, dashboard);
      await widgetGives(page, 1, 'widget.service', '*');
      await shootBothThemes(page, 'spend');
      await clickInPanel(page, 6, '[role=gridcell]', 'Claude Code');
      await variableBecomes(page, 'agent', 'Claude Code');
      await widgetGives(page, 7, '[widget.service, widget.status]', ['Claude Code', 'ready']);
      await clickInPanel(page, 7, '[role=gridcell]', SENDERS.laptop);
      await variableBecomes(page, 'runtime', SENDERS.laptop);
      await widgetGives(page, 4, '[widget.service, widget.instance]', ['Claude Code', SENDERS.laptop]);
      await expectReady(page, dashboard);
    });

    it('the MCP dashboard starts on the most called tool, and follows a pick', async (t) => {
      const dashboard = shipped('mcp-tools');
      const page = await site.open(t, { dashboard }, { height: 850 });
      await expectReady(page, dashboard);
      const [first, second] = await page.$eval(widgetIn(1), ({ data }) => data.rows.map(({ name }) => name));
      await variableBecomes(page, 'tool', first);
      await clickInPanel(page, 1, '[role=gridcell]', second);
      await becomes(
        page,
        () => document.querySelector('[data-viz-panel-key="panel-2"] h2').textContent,
        `Calls of ${second}, by outcome`,
      );
      await widgetGives(page, 4, 'widget.tool', second);
      await expectReady(page, dashboard);
      await shootBothThemes(page, 'mcp-tools');
    });

    it('the conversations dashboard opens a link to a step, and then a picked conversation', async (t) => {
      const dashboard = shipped('conversations');
      const link = {
        'var-conversation': CONVERSATIONS.showcase,
        'var-step': STEPS.showcase.edit,
      };
      const page = await site.open(t, { dashboard }, { search: `?${new URLSearchParams(link)}`, height: 2100 });
      await expectReady(page, dashboard);
      await widgetGives(page, 4, 'widget.step', STEPS.showcase.edit);
      await shootBothThemes(page, 'conversations');

      const other = await page.$eval(
        widgetIn(1),
        ({ data }, open) => data.rows.find((row) => row.title && row.conversation !== open && row.steps < 2000),
        CONVERSATIONS.showcase,
      );
      await clickInPanel(page, 1, '[role=gridcell]', other.title);
      await widgetGives(page, 3, '[widget.conversation, widget.conversationInstance, widget.step]', [
        other.conversation,
        other.serviceInstanceName,
        '',
      ]);
      await variableBecomes(page, 'step', '');
      await expectReady(page, dashboard);
      await page.$eval(widgetIn(2), (timeline) => timeline.shadowRoot.querySelector('[role=application]').focus());
      await page.keyboard.press('ArrowRight');
      await widgetGives(
        page,
        4,
        `!!widget.step && widget.step === new URLSearchParams(location.search).get('var-step')`,
        true,
      );
    });

    it('the conversations dashboard keeps the agent and runtime that a link from spend carries', async (t) => {
      const dashboard = shipped('conversations');
      assert.equal(shipped('spend').links[0].includeVars, true);
      const link = new URLSearchParams({ 'var-agent': 'Claude Code', 'var-runtime': SENDERS.devbox });
      const page = await site.open(t, { dashboard }, { search: `?${link}` });
      await widgetGives(page, 1, '[...new Set(widget.data.rows.map((row) => row.serviceInstanceName))]', [
        SENDERS.devbox,
      ]);
      const { title, conversation } = await page.$eval(widgetIn(1), ({ data }) =>
        data.rows.find((row) => row.title && row.steps < 2000),
      );
      await clickInPanel(page, 1, '[role=gridcell]', title);
      await widgetGives(page, 2, '[widget.conversation, widget.status]', [conversation, 'ready']);
      await variableBecomes(page, 'runtime', SENDERS.devbox);
    });

    it('every widget draws in a panel, and its editors offer exactly the keywords that it takes', async (t) => {
      const inputs = { service: 'Claude Code', tool: 'docs/search', conversation: CONVERSATIONS.showcase };
      const [first, ...others] = WIDGET_TAGS.map((widget) => ({ widget, ...inputs }));
      const dashboard = dashboardOf([first, 'native', ...others], { time: { from: 'now-7d', to: 'now' } });
      const page = await site.open(t, { dashboard }, { height: 3500 });
      await expectReady(page, dashboard);
      await shootBothThemes(page, 'every-widget');

      // An element's refusal of a bad keyword lists the good ones. A bad `tab` is not refused.
      for (const [tag, { choices = {} }] of Object.entries(WIDGETS)) {
        for (const [name, { keywords, forMetric }] of Object.entries(choices)) {
          if (!keywords || name === 'tab') continue;
          await page.evaluate(
            (tag, inputs) => {
              window.probe?.remove();
              document.body.append((window.probe = Object.assign(document.createElement(tag), inputs)));
            },
            tag,
            { ...(forMetric && { metric: forMetric }), [name]: '?' },
          );
          await becomes(
            page,
            'probe.error?.message',
            `${name}="?" cannot be read. It takes: ${Object.keys(keywords).join(', ')}.`,
          );
        }
      }
    });
  },
);
