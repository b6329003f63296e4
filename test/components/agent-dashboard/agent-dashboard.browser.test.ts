import { expect, fixture } from '@open-wc/testing';
import '../../../components/agent-dashboard/define.js';
import { Script } from '../../../demo/sample-oap/conversations/index.js';
import { REFUSAL_HEADER } from '../../../src/oap/errors.js';
import { ago, NOW_MS, showCharts, totals } from '../../support/charts.js';
import { enter, expectAccessible, rowNamed } from '../../support/lists.js';
import { mcpEvents, sampleOap, tokenEvents } from '../../support/sample-oap.js';
import { all, find } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click, loaded } from '../../support/widgets.js';

const events = [
  ...tokenEvents(ago(1), { input: 100, cacheRead: 300 }),
  { ...ago(2), metric: 'commits', value: 3 },
  ...[1, 2].flatMap((hours) => mcpEvents(ago(hours, { tool: 'z/busy' }))),
  ...mcpEvents(ago(1, { tool: 'a/rare' })),
  ...tokenEvents(ago(1, { service: 'Plain' }), { input: 5 }),
];
const show = (attributes, options = {}) =>
  showCharts(`<agent-dashboard ${attributes}></agent-dashboard>`, { events, ...options });
const inside = (dashboard, selector = '*') => all(dashboard, selector);
const visible = (dashboard, selector) => inside(dashboard, selector).filter(({ offsetHeight }) => offsetHeight > 0);
const OVERVIEW = ['Totals', 'Who moved most', 'The conversations behind it'];
const forMetrics = (requests) => requests.filter(({ query }) => query && !query.includes('listConversations'));
const groups = (dashboard) => visible(dashboard, '.title').map(({ textContent }) => textContent);

describe('agent-dashboard', () => {
  it('draws the sample agent in three requests, and only then asks for its conversations', async () => {
    const { widget, requests } = await showCharts(
      '<agent-dashboard service="Claude Code" from="now-7d"></agent-dashboard>',
    );
    const shown = visible(widget, 'section > :not(.title, conversation-list)');
    expect(shown.map(({ status }) => status)).to.eql(Array(21).fill('ready'));
    expect(shown.slice(0, 4).map(({ metric, sort }) => metric ?? sort)).to.eql([
      'cost',
      'tokens',
      'cache-share',
      'change',
    ]);
    await loaded(find(widget, 'conversation-list'));
    expect([widget.status, forMetrics(requests)]).to.eql(['ready', requests.slice(0, 3)]);
  });

  it('agrees with itself on the cost of all agents, and compares its charts on request', async () => {
    const { widget, requests } = await showCharts('<agent-dashboard service="*" compare></agent-dashboard>');
    const add = (amounts) => amounts.reduce((total, amount) => total + amount);
    const { value, estimated } = find(widget, 'agent-stat').data;
    const charts = inside(widget, 'agent-metric-chart[metric=cost]');
    for (const chart of charts) expect(add(Object.values(totals(chart)))).to.be.closeTo(value, 1e-6);
    expect(add(find(widget, 'agent-list').data.rows.map(({ costUsd }) => costUsd))).to.be.closeTo(value, 1e-6);
    expect([estimated, !!charts[0].data.comparison, forMetrics(requests).length]).to.eql([true, true, 3]);
  });

  it('reads a picked runtime’s row and its totals at one moment', async () => {
    const { widget, oap } = await show('service="Agent"');
    const list = find(widget, 'agent-list');
    oap.addEvents(tokenEvents(ago(1), { input: 30 }));
    await click(list, rowNamed(list, 'a'));
    await loaded(widget);
    expect([list.data.rows[0].tokens, inside(widget, 'agent-stat')[1].data.value]).to.eql([430, 430]);
  });

  it('opens a picked conversation until Escape, unless the page shows it elsewhere', async () => {
    const script = new Script({ title: 'Hello', startMs: NOW_MS - 600_000 });
    script.main.talk('Hello').reply('Hi');
    const conversations = [{ ...script.build('a'), service: 'Agent' }];
    const { widget, scope } = await show('service="Agent"', { conversations });
    const list = await until(() => find(widget, 'conversation-list'));
    await loaded(list);
    await click(list, rowNamed(list, 'Hello'));
    await until(() => find(widget, 'conversation-explorer')?.status === 'ready');
    await expectAccessible(widget);
    find(widget, '.sheet').dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
    await until(() => !find(widget, '.sheet'));

    const transcript = scope.appendChild(document.createElement('conversation-transcript'));
    transcript.service = 'Agent';
    await click(list, rowNamed(list, 'Hello'));
    await until(() => transcript.status === 'ready');
    expect(find(widget, '.sheet')).to.equal(null);
  });

  it('leaves out conversations that the gateway refuses', async () => {
    const wrapFetch = (fetch) => (url, init) =>
      init.body?.includes('listConversations')
        ? Promise.resolve(new Response('', { status: 403, headers: { [REFUSAL_HEADER]: 'conversations' } }))
        : fetch(url, init);
    const { widget } = await show('service="Agent"', { wrapFetch });
    await until(() => !groups(widget).includes(OVERVIEW[2]));
    expect(widget.status).to.equal('ready');
  });

  it('asks nothing more when its host recreates it', async () => {
    const { scope, requests } = await show('service="Agent"');
    scope.innerHTML = '<agent-dashboard service="Agent"></agent-dashboard>';
    await loaded(scope.firstChild);
    expect([scope.firstChild.status, forMetrics(requests).length]).to.eql(['ready', 3]);
  });

  it('gives no room to widgets and groups without data', async () => {
    const { widget } = await show('service="Agent"');
    expect(groups(widget)).to.eql([...OVERVIEW, 'Tokens', 'Cost and activity', 'MCP']);
    expect(visible(widget, 'agent-metric-chart').map(totals)).to.eql([{ commits: 3 }]);
    await enter(find(widget, 'oap-controls'), '#agent', 'Plain');
    await loaded(widget);
    expect(groups(widget)).to.eql([...OVERVIEW, 'Tokens']);
    expect(widget.getBoundingClientRect().bottom).to.equal(find(widget, '.tokens').getBoundingClientRect().bottom);
  });

  it('charts the busiest tool until the reader picks another', async () => {
    const { widget, scope, requests } = await show('service="Agent"');
    const [list, chart] = inside(widget, 'mcp-tool-list,mcp-tool-chart');
    expect([scope.tool, chart.tool, totals(chart)]).to.eql(['', 'z/busy', { calls: 2 }]);
    await click(list, rowNamed(list, 'a/rare'));
    await loaded(widget);
    expect([scope.tool, totals(chart), forMetrics(requests).length]).to.eql(['a/rare', { calls: 1 }, 3]);
  });

  it('acts as its own scope, and offers the agents until one is picked', async () => {
    const { endpoint, fetch } = sampleOap({ now: NOW_MS, events });
    const dashboard = Object.assign(document.createElement('agent-dashboard'), { endpoint, fetch });
    (await fixture('<div></div>')).append(dashboard);
    await loaded(dashboard);
    expect([dashboard.status, groups(dashboard)]).to.eql(['idle', []]);
    const list = find(dashboard, 'agent-list');
    rowNamed(list, 'Agent').click();
    await loaded(dashboard);
    expect([dashboard.service, dashboard.status]).to.eql(['Agent', 'ready']);
    expect(find(dashboard, 'cache-share-gauge').data.share).to.equal(75);
  });

  it('names a misspelled agent once', async () => {
    const { widget } = await show('service="Agnet"');
    expect([widget.error.code, groups(widget)]).to.eql(['unknown-agent', []]);
    expect(find(widget, 'agent-list').data.rows).to.have.length(2);
  });

  it('reports one status for all its widgets, and reloads them', async () => {
    const { widget, oap, requests } = await show('service="Agent"');
    await until(() => widget.matches(':state(ready)'));
    const statuses = [];
    widget.addEventListener('oap-status', ({ detail }) => statuses.push(detail.status));
    oap.addEvents(tokenEvents(ago(1), { input: 200 }));
    widget.reload();
    await until(() => statuses.includes('ready'));
    expect(statuses).to.eql(['loading', 'ready']);
    expect([find(widget, 'cache-share-gauge').data.share, forMetrics(requests).length]).to.eql([50, 5]);
  });

  it('tells an outage once, recovers by one retry, and then keeps its data through the next', async () => {
    const { widget, oap } = await show('service="Agent"', { fault: '403' });
    await widget.updateComplete;
    expect([widget.status, groups(widget)]).to.eql(['error', []]);
    oap.fault = undefined;
    find(find(widget, 'oap-controls'), '.failure button').click();
    await until(() => widget.status === 'ready');
    oap.fault = '403';
    widget.reload();
    await until(() => widget.status === 'error');
    expect(groups(widget)).to.include.members(['Totals', 'Tokens', 'Cost and activity', 'MCP']);
  });

  it('shows one failing metric in its own place only', async () => {
    const { widget, oap } = await show('service="Plain"');
    oap.metricErrors.set('meter_ai_agent_commits', 'Internal IO exception, query metrics error.');
    widget.reload();
    await until(() => widget.status === 'error');
    expect(visible(widget, 'agent-metric-chart').map(({ metric }) => metric)).to.eql(['commits']);
    expect(find(widget, 'agent-tokens-chart').status).to.equal('ready');
  });

  for (const theme of ['light', 'dark']) {
    it(`fits 320 px and has no axe violations in ${theme}`, async () => {
      const { widget } = await show(`service="Agent" theme="${theme}" style="width:320px"`);
      expect(widget.scrollWidth).to.equal(320);
      await expectAccessible(widget);
    });
  }
});
