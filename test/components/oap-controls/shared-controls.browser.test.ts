import { expect } from '@open-wc/testing';
import '../../../components/agent-dashboard/define.js';
import { ago, drag, showCharts, totals } from '../../support/charts.js';
import { all, button, deepAll, find, texts } from '../../support/dom.js';
import { enter, rowNamed } from '../../support/lists.js';
import { mcpEvents, tokenEvents } from '../../support/sample-oap.js';
import { until } from '../../support/wait.js';
import { click, clickLabel, press, settled } from '../../support/widgets.js';

const events = [
  ...[1, 20].flatMap((hours) => tokenEvents(ago(hours), { input: 100, cacheRead: 300 })),
  ...[1, 2].flatMap((hours) => mcpEvents(ago(hours, { tool: 'z/busy' }))),
  ...mcpEvents(ago(20, { tool: 'a/rare' })),
  ...tokenEvents(ago(1, { service: 'Plain' }), { input: 5 }),
];

async function show(attributes = 'service="Agent"', options = {}) {
  const page = await showCharts(`<agent-dashboard ${attributes}></agent-dashboard>`, { events, ...options });
  await settled(page.scope);
  const [controls, chart] = ['oap-controls', 'agent-tokens-chart'].map((tag) => find(page.widget, tag));
  return { ...page, controls, chart };
}
const alerts = (root) => deepAll(root, '[role=alert]').filter((alert) => alert.checkVisibility());
const visibleCount = (dashboard) => all(dashboard, 'section > *').filter((each) => each.checkVisibility()).length;
const focusIn = (widget) => widget.shadowRoot.activeElement?.classList[0];

describe('widgets under shared controls', () => {
  it('give their range only if the controls are hidden, or whole buckets made it another', async () => {
    const { widget, controls, chart } = await show();
    expect(texts(chart, '.subheading')).to.eql(['per hour']);
    controls.style.display = 'none';
    await until(() => /^Sep 25.* – Sep 26.* · per hour$/.test(texts(chart, '.subheading')[0]));
    controls.style.display = '';
    await until(() => texts(chart, '.subheading')[0] === 'per hour');
    // The sample server keeps 15 days.
    widget.from = 'now-30d';
    await settled(widget);
    expect(texts(chart, '.subheading')[0]).to.match(/^Sep 12 – 26/);
  });

  it('have one alert in an outage, keep what was hidden out of sight, and keep the focus after Retry', async () => {
    const { widget, controls, chart, oap } = await show();
    const before = visibleCount(widget);
    oap.fault = '500';
    widget.reload();
    await settled(widget);
    expect(alerts(widget).map((alert) => alert.getRootNode().host)).to.eql([controls]);
    expect([visibleCount(widget), chart.status]).to.eql([before, 'error']);
    expect(find(chart, '.stale').ariaLabel).to.match(/500.*Last updated/);
    oap.fault = undefined;
    await clickLabel(controls, 'Retry');
    await until(() => widget.status === 'ready' && focusIn(controls) === 'frame');
    expect([alerts(widget).length, find(chart, '.stale')]).to.eql([0, null]);
  });

  it('say once that a range has expired, with no Retry and no attribute', async () => {
    const { widget, controls } = await show();
    await enter(controls, '#range', 'now-1M/M');
    await settled(widget);
    expect(alerts(widget).map(({ innerText }) => innerText.trim())).to.eql([
      'Data this old is no longer kept (days kept: 15). Choose a later range.',
    ]);
    expect(deepAll(widget, '.message button').filter(({ textContent }) => textContent === 'Retry')).to.eql([]);
  });

  it('keep their MCP tool through a filter and a zoom, which the range form follows', async () => {
    const { widget, controls, chart } = await show('service="Agent" time-zone="utc"');
    const [list, calls] = all(widget, 'mcp-tool-list, mcp-tool-chart');
    await enter(list, 'input', 'rare');
    await enter(controls, '#range', 'custom');
    chart.scrollIntoView();
    await until(() => find(chart, 'canvas'));
    drag(chart, 0.01, 0.39);
    await settled(widget);
    expect([calls.tool, calls.checkVisibility()]).to.eql(['z/busy', true]);
    expect(texts(calls, '.message')).to.eql(['This tool has no calls in this range.']);
    expect(all(controls, '.custom input').map(({ value }) => value)).to.eql(['2026-09-25T11:30', '2026-09-25T21:30']);

    expect(press(find(controls, '#to'), 'Escape')).to.equal(false);
    await controls.updateComplete;
    expect([find(controls, '.custom'), controls.shadowRoot.activeElement.id]).to.eql([null, 'range']);
    await enter(controls, '#range', 'custom');
    await enter(controls, '#to', '2026-09-26T00:00');
    await click(controls, button(controls, 'Cancel'));
    expect([find(controls, '.custom'), chart.to]).to.eql([null, '2026-09-25T21:30:00.000Z']);

    await clickLabel(calls, 'Reset zoom');
    await until(() => focusIn(calls) === 'plot');
    expect(totals(calls)).to.eql({ calls: 2 });
  });

  for (const service of ['', '*']) {
    it(`leave the list of agents where the reader picked one, from service="${service}"`, async () => {
      const { widget: dashboard, scope } = await show('');
      scope.service = service;
      await settled(scope);
      const list = find(dashboard, 'agent-list');
      const placeOf = (name) => rowNamed(list, name).getBoundingClientRect().y - dashboard.getBoundingClientRect().y;
      const before = placeOf('Plain');
      for (const name of ['Agent', 'Plain']) {
        rowNamed(list, name).click();
        await settled(scope);
        expect([scope.service, placeOf('Plain')]).to.eql([name, before]);
        expect(find(dashboard, '[of=runtimes]').data.rows).to.have.length(1);
      }
      await enter(find(dashboard, 'oap-controls'), '#agent', 'Agent');
      await settled(scope);
      expect(list.isConnected).to.equal(false);
    });
  }
});
