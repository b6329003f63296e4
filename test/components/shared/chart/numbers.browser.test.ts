import { expect } from '@open-wc/testing';
import '../../../../components/agent-list/define.js';
import '../../../../components/agent-tokens-chart/define.js';
import '../../../../components/cache-share-gauge/define.js';
import '../../../../components/mcp-tool-list/define.js';
import { ago, showCharts, totals } from '../../../support/charts.js';
import { downloadCsv, drawnRows, rowNamed } from '../../../support/lists.js';
import { mcpEvents, tokenEvents } from '../../../support/sample-oap.js';
import { button, find, texts } from '../../../support/dom.js';
import { until } from '../../../support/wait.js';
import { click, loaded } from '../../../support/widgets.js';

function textBoxes(element) {
  const range = document.createRange();
  range.selectNodeContents(element);
  return [...range.getClientRects()].filter(({ width }) => width > 0);
}

describe('widgets that name one range', () => {
  const { now } = Date;
  afterEach(() => (Date.now = now));

  it('say which is older, and agree after Update', async () => {
    const { widgets, oap } = await showCharts(
      '<agent-list of="runtimes"></agent-list><agent-tokens-chart by="model"></agent-tokens-chart><mcp-tool-list></mcp-tool-list>',
      { events: [...tokenEvents(ago(1), { input: 447 }), ...mcpEvents(ago(1, { tool: 's/t' }))] },
    );
    const [list, chart] = widgets;
    const older = () => widgets.filter((widget) => find(widget, '.older'));
    expect(older()).to.eql([]);

    oap.addEvents(tokenEvents(ago(0), { input: 30 }));
    Date.now = () => now() + 5000;
    await click(list, rowNamed(list, 'a'));
    await loaded(chart);
    expect([list.data.rows[0].tokens, totals(chart)]).to.eql([447, { 'model-a': 477 }]);
    expect(older()).to.eql([list]);
    expect(texts(list, '.older')[0]).to.match(/^As of \d\d:\d\d:\d\d\. Other widgets are newer\./);

    button(list, 'Update').click();
    await loaded(...widgets);
    expect([list.data.rows[0].tokens, totals(chart)]).to.eql([477, { 'model-a': 477 }]);
    expect(older()).to.eql([]);
  });

  it('count a shared answer as old as it is', async () => {
    const { widgets } = await showCharts(
      '<agent-list of="runtimes"></agent-list><agent-tokens-chart></agent-tokens-chart><agent-tokens-chart by="model"></agent-tokens-chart>',
      { events: tokenEvents(ago(1), { input: 447 }) },
    );
    Date.now = () => now() + 5000;
    await click(widgets[0], rowNamed(widgets[0], 'a'));
    await loaded(...widgets);
    // The chart by type asks what the list asked for its row.
    expect(widgets.map((widget) => !!find(widget, '.older'))).to.eql([true, true, false]);
  });
});

describe('compare', () => {
  it('keeps a series that only the previous period has', async () => {
    const events = [
      ...tokenEvents(ago(3, { model: 'new' }), { input: 150 }),
      ...tokenEvents(ago(30, { model: 'old' }), { input: 100 }),
    ];
    const { widget } = await showCharts('<agent-tokens-chart by="model" compare></agent-tokens-chart>', { events });
    expect(texts(widget, '.legend button')).to.eql(['new 150', 'old – was 100']);
  });

  it('still shows when the range itself has no data', async () => {
    const { widgets } = await showCharts(
      '<agent-tokens-chart compare></agent-tokens-chart><cache-share-gauge compare></cache-share-gauge>',
      { events: tokenEvents(ago(30), { input: 100, cacheRead: 300 }) },
    );
    expect(widgets.map(({ status }) => status)).to.eql(['ready', 'empty']);
    expect(texts(widgets[0], '.notes')[0]).to.match(/^no data in .* against 400 in /);
    expect(texts(widgets[1], '.notes')[0]).to.match(/^no data in .* against 75% in /);
  });
});

describe('a number', () => {
  it('keeps its unit beside a long name in a narrow legend', async () => {
    const { widget } = await showCharts(
      '<agent-tokens-chart by="model" lang="ja" style="width: 360px"></agent-tokens-chart>',
      { events: tokenEvents(ago(1, { model: 'a-long-model-name-'.repeat(6) }), { input: 4_770_000 }) },
    );
    await until(() => texts(widget, '.legend b')[0] === '477万');
    const boxes = textBoxes(find(widget, '.legend b'));
    expect(boxes).to.have.length(1);
    expect(boxes[0].right).to.be.below(find(widget, '.legend').getBoundingClientRect().right);
  });

  it('is not written over by a long comparison in a small gauge', async () => {
    const { widget } = await showCharts(
      '<cache-share-gauge compare style="width: 260px; height: 220px"></cache-share-gauge>',
      {
        events: [3, 30].flatMap((hours) => tokenEvents(ago(hours), { input: 1 })),
      },
    );
    const [reported, notes] = ['.reported', '.notes'].map((part) => find(widget, part).getBoundingClientRect());
    expect(reported.bottom).to.be.at.most(notes.top);
  });

  it('widens its column', async () => {
    const events = [
      { ...ago(1), tool: 's/t', metric: 'mcp_calls', labels: { outcome: 'failed' }, value: 1_234_567_890 },
    ];
    const { widget } = await showCharts('<mcp-tool-list style="width: 360px"></mcp-tool-list>', { events });
    while (!(await widget.updateComplete));
    const cell = drawnRows(widget)[0].querySelector('.numeric');
    expect(cell.textContent.trim()).to.equal('1,234,567,890');
    expect(textBoxes(cell)[0].width).to.be.at.most(cell.clientWidth - 16);
  });
});

describe('a CSV', () => {
  it('of a chart names its runtime, however long the agent’s name', async () => {
    const service = 'A'.repeat(70);
    const { widget } = await showCharts(
      '<agent-tokens-chart by="model" instance="me@host" types="input"></agent-tokens-chart>',
      {
        events: tokenEvents(ago(0, { service, instance: 'me@host' }), { input: 7 }),
      },
    );
    const { name, lines } = await downloadCsv(widget);
    expect(name).to.equal(`${service}-me-host-Tokens-by-model-Input.csv`);
    expect(lines[0]).to.equal('"from","to","model-a (tokens)","agent","runtime","types"');
    expect(lines.at(-1)).to.include(`,7,"${service}","me@host","input"`);
  });

  it('of a list names its agent', async () => {
    const events = tokenEvents(ago(1), { input: 1 });
    const { lines } = await downloadCsv(
      (await showCharts('<agent-list of="runtimes"></agent-list>', { events })).widget,
    );
    expect(lines.map((line) => line.split(',').at(-1))).to.eql(['"agent"', '"Agent"']);
  });
});
