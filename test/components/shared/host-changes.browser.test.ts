import { expect, fixture } from '@open-wc/testing';
import { dragRange, undoDraggedRange } from '../../../components/shared/base/range-picks.js';
import './probes.js';

async function show(markup) {
  const scope = await fixture(markup);
  return [scope, ...scope.querySelectorAll('probe-widget, probe-view')];
}
const WIDGET = '<probe-widget></probe-widget>';
const VIEW = '<probe-view></probe-view>';
const drag = (chart) => dragRange(chart, chart.inputs, { fromMs: 1000, toMs: 2000 });
const OF_AN_AGENT = { instance: 'box', tool: 't', conversation: 'c', conversationInstance: 'box' };
const NONE = { instance: '', tool: '', conversation: '', conversationInstance: '', step: '', only: '' };

describe("a host's new range", () => {
  for (const [how, pickRange] of Object.entries({
    drag,
    choice: (chart) => chart.pick({ from: 'now-1d/d', to: 'now/d' }),
  })) {
    it(`replaces both ends of a ${how}, with the host's other end`, async () => {
      const [scope, chart] = await show(`<oap-scope from="now-7d">${WIDGET}</oap-scope>`);
      pickRange(chart);
      scope.setAttribute('from', 'now-24h');
      expect(chart).to.include({ from: 'now-24h', to: '' });
      pickRange(chart);
      scope.to = 'now-1h';
      expect(chart).to.include({ from: 'now-24h', to: 'now-1h' });
    });

    it(`replaces a ${how} in an inner scope, unless that has its own`, async () => {
      const [scope, heir, other] = await show(
        `<oap-scope><oap-scope>${WIDGET}</oap-scope><oap-scope from="now-2d">${WIDGET}</oap-scope></oap-scope>`,
      );
      [heir, other].forEach(pickRange);
      const { from, to } = other;
      scope.from = 'now-30d';
      expect(heir).to.include({ from: 'now-30d', to: '' });
      expect(other).to.include({ from, to });
    });

    it(`never meets half of a ${how}`, async () => {
      const [, chart, other] = await show(`<oap-scope>${WIDGET}${WIDGET}</oap-scope>`);
      pickRange(chart);
      other.from = 'now-1h';
      expect(other).to.include({ from: 'now-1h', to: '' });
    });
  }

  it('replaces a choice that an undone drag brought back', async () => {
    const [scope, chart] = await show(`<oap-scope>${WIDGET}</oap-scope>`);
    chart.pick({ from: 'now-1d/d', to: 'now/d' });
    drag(chart);
    undoDraggedRange(chart, chart.inputs, { fromMs: 0, toMs: 1 });
    expect(chart.to).to.equal('now/d');
    scope.from = 'now-1h';
    expect(chart.to).to.equal('');
  });
});

describe("a host's new agent", () => {
  it('clears what was picked for the old one, and keeps the range', async () => {
    const [scope, list, view] = await show(
      `<oap-scope service="a"><oap-scope>${WIDGET}${VIEW}</oap-scope></oap-scope>`,
    );
    list.pick({ ...OF_AN_AGENT, from: 'now-2d' });
    view.pick({ step: 's', only: 'failures' });
    scope.service = 'a';
    expect(view).to.include({ ...OF_AN_AGENT, step: 's' });
    scope.service = 'b';
    for (const element of [list, view]) expect(element).to.include({ ...NONE, from: 'now-2d' });
  });

  it("leaves the host's own values, in either order", async () => {
    const [scope, list] = await show(`<oap-scope service="a" instance="host">${WIDGET}</oap-scope>`);
    list.pick(OF_AN_AGENT);
    Object.assign(scope, { tool: 'new', service: 'b' });
    expect(list).to.include({ instance: 'host', tool: 'new', conversation: '' });
  });

  it('clears a pick that landed above the widget that it is set on', async () => {
    const [scope, list] = await show('<oap-scope><probe-widget service="a"></probe-widget></oap-scope>');
    list.pick({ instance: 'box' });
    list.service = 'b';
    expect(scope.instance).to.equal('');
  });

  it("changes nothing when it is the reader's pick handed back", async () => {
    const [scope, list] = await show(`<oap-scope service="a" instance="host">${WIDGET}</oap-scope>`);
    list.pick({ service: 'b' });
    list.pick({ tool: 't' });
    scope.service = 'b';
    expect(list).to.include({ instance: '', tool: 't' });
  });

  it('may come with a new endpoint, which clears the picked agent too', async () => {
    const [scope, list] = await show(`<oap-scope endpoint="/a">${WIDGET}</oap-scope>`);
    list.pick({ service: 'b', ...OF_AN_AGENT });
    scope.endpoint = '/a/';
    expect(list).to.include(OF_AN_AGENT);
    scope.endpoint = '/b';
    expect(list).to.include({ ...NONE, service: '' });
  });
});

describe("the reader's new agent", () => {
  it('clears picks in other scopes that follow it', async () => {
    const [, agents, runtimes] = await show(
      `<oap-scope service="a">${WIDGET}<oap-scope>${WIDGET}</oap-scope></oap-scope>`,
    );
    runtimes.pick({ instance: 'box' });
    agents.pick({ service: 'b' });
    expect(runtimes.instance).to.equal('');
  });
});

describe('another conversation', () => {
  const CLEAN = { step: '', search: '', only: '' };
  const browse = (view) => view.pick({ step: 's', search: 'x', only: 'failures' });

  it("starts without the reader's step, search and filter, and the host hears of it", async () => {
    const [scope, list, view] = await show(`<oap-scope conversation="c">${WIDGET}${VIEW}</oap-scope>`);
    browse(view);
    let heard;
    scope.addEventListener('oap-select', ({ detail }) => (heard = detail));
    list.pick({ conversation: 'd' });
    expect(heard).to.deep.equal({ ...CLEAN, conversation: 'd' });
    expect(view).to.include(CLEAN);
    browse(view);
    scope.conversation = 'e';
    for (const element of [scope, view]) expect(element).to.include(CLEAN);
  });

  it('does so on the view itself, also by way of none', async () => {
    const [, view, pinned] = await show(
      '<oap-scope><probe-view conversation="c" step="1"></probe-view><probe-view conversation="c" step="2"></probe-view></oap-scope>',
    );
    [view, pinned].forEach(browse);
    for (const conversation of ['', 'd']) view.conversation = pinned.conversation = conversation;
    for (const element of [view, pinned]) expect(element).to.include(CLEAN);
  });

  it("keeps the host's filter", async () => {
    const [, list, view] = await show(
      `<oap-scope conversation="c">${WIDGET}<probe-view only="tools"></probe-view></oap-scope>`,
    );
    list.pick({ conversation: 'd' });
    expect(view.only).to.equal('tools');
  });
});
