import { expect } from '@open-wc/testing';
import '../../../components/agent-tokens-chart/define.js';
import '../../../components/oap-controls/define.js';
import { ago, drag, HOUR_MS, NOW_MS, showCharts } from '../../support/charts.js';
import { enter, expectAccessible } from '../../support/lists.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { withoutYear } from '../../support/dates.js';
import { button, find, texts } from '../../support/dom.js';
import { click, loaded } from '../../support/widgets.js';

const ODD = ' R&D + "ops"/<b>代理</b>';
const events = [ago(1), ago(2, { instance: 'b' }), ago(1, { service: ODD, instance: 'c' })].flatMap((where) =>
  tokenEvents(where, { input: 1 }),
);
const shown = (controls) =>
  [...controls.shadowRoot.querySelectorAll('select')].map((select) => select.selectedOptions[0].text);

async function show(inputs = {}, { markup = '', ...options } = {}) {
  const page = await showCharts(`<oap-controls></oap-controls>${markup}`, { events, ...options });
  Object.assign(page.scope, inputs);
  await loaded(...page.widgets);
  await page.widget.updateComplete;
  return page;
}

describe('oap-controls', () => {
  it('picks agent, runtime, range and refresh for its scope', async () => {
    const { widget, scope } = await show();
    expect([widget.status, ...shown(widget)]).to.eql([
      'ready',
      'Choose an agent',
      'All runtimes',
      'Last 24 hours',
      'Off',
    ]);
    const ranges = [];
    scope.addEventListener('oap-range', ({ detail }) => ranges.push(detail));
    await enter(widget, '#agent', 'Agent');
    expect(widget.data).to.eql({ agents: [ODD, 'Agent'], runtimes: ['a', 'b'] });
    await enter(widget, '#runtime', 'b');
    await enter(widget, '#range', 'now-4h');
    await enter(widget, '#refresh', '5m');
    expect([scope.instance, scope.from, scope.to, scope.refresh]).to.eql(['b', 'now-4h', 'now', '5m']);
    expect(ranges[0].fromMs).to.be.closeTo(NOW_MS - 4 * HOUR_MS, 30_000);
    await enter(widget, '#agent', ODD);
    expect([scope.service, scope.instance, widget.data.runtimes]).to.eql([ODD, '', ['c']]);
  });

  it("shows the host's values, usual or not", async () => {
    const { widget, scope } = await show({ service: 'Agent', instance: 'gone', from: ' NOW - 7d', refresh: '60 s' });
    expect(shown(widget)).to.eql(['Agent', 'gone', 'Last 7 days', 'Every 1m']);
    Object.assign(scope, { from: 'now-15M', refresh: '45s' });
    await loaded(widget);
    expect(shown(widget).slice(2)).to.eql(['now-15M – now', 'Every 45s']);
  });

  for (const [input, value, field, cure] of [
    ['service', 'Agnet', '#agent', 'Agent'],
    ['service', '${agent}', '#agent', 'Agent'],
    ['from', 'yesterday', '#range', 'now-1h'],
    ['refresh', 'often', '#refresh', ''],
  ]) {
    it(`names ${input}="${value}" and lets the reader put it right`, async () => {
      const { endpoint, fetch, scope } = await showCharts('', { events });
      Object.assign(scope, { endpoint, fetch, service: 'Agent', [input]: value });
      const widget = scope.appendChild(document.createElement('oap-controls'));
      await loaded(widget);
      expect(texts(widget, '[role=alert]')[0]).to.include(value);
      await expectAccessible(widget);
      await enter(widget, field, cure);
      expect([widget.status, scope[input]]).to.eql(['ready', cure]);
    });
  }

  it('takes an absolute range on the clock of `time-zone`, and refuses a backward one', async () => {
    const { widget, scope } = await show({ service: 'Agent', timeZone: 'Asia/Tokyo' });
    await enter(widget, '#range', 'custom');
    expect(find(widget, '#from').value).to.match(/^2026-09-25T21:2[01]$/);
    await enter(widget, '#from', '2026-09-26T09:00');
    await enter(widget, '#to', '2026-09-26T08:00');
    await click(widget, button(widget, 'Apply'));
    expect([scope.from, ...texts(widget, '[role=alert]')]).to.eql([
      '',
      'Enter both dates and times, with From before To.',
    ]);
    await expectAccessible(widget);
    await enter(widget, '#to', '2026-09-26T10:30');
    await click(widget, button(widget, 'Apply'));
    expect([scope.from, scope.to]).to.eql(['2026-09-26T00:00:00.000Z', '2026-09-26T01:30:00.000Z']);
    expect(withoutYear(shown(widget)[2])).to.equal('Sep 26, 09:00 – 10:30');
  });

  it('follows a drag on a chart, and goes back', async () => {
    const markup = '<agent-tokens-chart></agent-tokens-chart>';
    const { widget, widgets, scope } = await show({ service: 'Agent', from: 'now-4h' }, { markup });
    const heightPx = widget.offsetHeight;
    drag(widgets[1], 0.25, 0.75);
    await loaded(...widgets);
    expect(widget.offsetHeight).to.equal(heightPx);
    expect(withoutYear(shown(widget)[2])).to.match(/^Sep 26, 02:\d\d – 04:\d\d$/);
    await click(widget, button(widgets[1], 'Reset zoom'));
    expect([scope.from, shown(widget)[2]]).to.eql(['now-4h', 'Last 4 hours']);
  });

  it('goes back to the old choice when the host prevents the new one', async () => {
    const { widget, scope } = await show({ service: 'Agent' });
    scope.addEventListener('oap-select', (event) => event.preventDefault());
    await enter(widget, '#agent', ODD);
    await enter(widget, '#range', 'now-1h');
    expect(shown(widget)).to.eql(['Agent', 'All runtimes', 'Last 24 hours', 'Off']);
  });

  it('has no axe violations in the dark', async () => {
    await expectAccessible((await show({ theme: 'dark' })).widget);
  });
});
