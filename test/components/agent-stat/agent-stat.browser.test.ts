import { expect } from '@open-wc/testing';
import '../../../components/agent-list/define.js';
import '../../../components/agent-metric-chart/define.js';
import '../../../components/agent-stat/define.js';
import '../../../components/mcp-tool-list/define.js';
import '../../../components/oap-controls/define.js';
import { ago, showCharts } from '../../support/charts.js';
import { find } from '../../support/dom.js';
import { enter, expectAccessible, rowNamed } from '../../support/lists.js';
import { mcpEvents, tokenEvents } from '../../support/sample-oap.js';
import { click, loaded } from '../../support/widgets.js';

// A million input tokens cost $1 with Haiku 4.5 and $5 with Opus 4.5.
const used = (hours, service, model, millions) =>
  tokenEvents({ ...ago(hours, { service }), model }, { input: millions * 1e6 });
const events = [
  ...used(2, 'Agent', 'claude-haiku-4-5', 14),
  ...used(30, 'Agent', 'claude-haiku-4-5', 10),
  ...used(2, 'Fell', 'claude-opus-4-5', 1),
  ...used(30, 'Fell', 'claude-opus-4-5', 3),
  ...used(2, 'New', 'claude-opus-4-5', 1.2),
  ...[2, 3, 4, 30].flatMap((hours) => mcpEvents(ago(hours, { tool: 'x/y' }))),
];
const show = (markup, more = []) => showCharts(markup, { events: [...events, ...more] });
const words = (element) => element.textContent.replace(/\s+/g, ' ').trim();
const part = (widget, name) => words(find(widget, `[part=${name}]`));
const table = { models: [{ model: 'claude-haiku-4-5', per_million: { in: 2, out: 0 } }] };

describe('agent-stat', () => {
  it('shows a figure, its change and what an estimate rests on', async () => {
    const { widget } = await show('<agent-stat service="Agent" metric="cost" compare></agent-stat>');
    expect(widget.data).to.eql({ value: 14, previous: 10, estimated: true });
    expect([part(widget, 'value'), part(widget, 'change')]).to.eql(['≈ $14.00', '≈ +40% was ≈ $10.00']);
    expect(part(widget, 'notes')).to.match(/list prices of .*, not a bill/);
    await expectAccessible(widget);
  });

  it('never shows an unpriced model as $0', async () => {
    const { widgets } = await show(
      '<agent-stat service="Own" metric="cost"></agent-stat><agent-stat service="*" metric="cost"></agent-stat>',
      used(2, 'Own', 'in-house', 1),
    );
    expect(widgets.map((each) => part(each, 'value'))).to.eql(['–', 'at least ≈ $25.00']);
    for (const widget of widgets) expect(part(widget, 'notes')).to.contain('in-house');
  });

  it('takes prices from its scope: a table, the URL of one, or none', async () => {
    const { scope, widget } = await show('<agent-stat service="Agent" metric="cost"></agent-stat>');
    const url = URL.createObjectURL(new Blob([`\uFEFF${JSON.stringify(table)}`]));
    const shown = [];
    for (const prices of [table, 'none', url, '/no-such-table.json', { models: [{ model: 'x' }] }]) {
      scope.prices = prices;
      await loaded(widget);
      shown.push(widget.error?.code ?? widget.data.value);
    }
    expect(shown).to.eql([28, null, 28, 'no-prices', 'bad-input']);
  });
});

describe('who moved', () => {
  const rows = ({ data }) => data.rows.map(({ name, costUsd, previousCostUsd }) => [name, costUsd, previousCostUsd]);

  it('ranks by the size of the change in money, up or down', async () => {
    const { widget } = await show('<agent-list sort="change"></agent-list>');
    expect(rows(widget)).to.eql([
      ['Fell', 5, 15],
      ['New', 6, null],
      ['Agent', 14, 10],
    ]);
    expect(words(rowNamed(widget, 'Fell'))).to.contain('≈ $5.00 ≈ -$10.00 -66.7%');
  });

  it('ranks by tokens where money would miss a mover', async () => {
    const { widget } = await show('<agent-list sort="change"></agent-list>', used(2, 'Own', 'in-house', 3));
    expect(widget.data.rows.map(({ name }) => name)).to.eql(['Agent', 'Own', 'Fell', 'New']);
  });

  it('keeps its tokens when the prices cannot be fetched', async () => {
    const { widget } = await show('<agent-list prices="/no-such-table.json"></agent-list>');
    const [{ tokens, costUsd, error }] = widget.data.rows;
    expect([widget.status, tokens, costUsd, error.code]).to.eql(['ready', 14e6, null, 'no-prices']);
  });

  it('follows the controls’ All agents and Compare', async () => {
    const { scope, widgets } = await show(
      `<oap-controls></oap-controls><agent-stat></agent-stat><agent-list sort="cost"></agent-list>
      <mcp-tool-list></mcp-tool-list><agent-metric-chart metric="cost" by="agent" compare="false"></agent-metric-chart>`,
    );
    const [controls, stat, agents, tools, chart] = widgets;
    await enter(controls, '#agent', '*');
    await loaded(...widgets);
    expect(stat.data).to.eql({ value: 16.2e6, previous: null, estimated: false });
    await click(controls, '#compare');
    await loaded(...widgets);
    expect([scope.compare, stat.data.previous, tools.data.rows[0].previousCalls]).to.eql([true, 13e6, 1]);
    expect(rows(agents)).to.eql([
      ['Agent', 14, 10],
      ['New', 6, null],
      ['Fell', 5, 15],
    ]);
    expect(chart.data.comparison).to.equal(undefined);
  });
});
