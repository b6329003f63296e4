import { expect } from '@open-wc/testing';
import '../../../components/mcp-tool-list/define.js';
import { allowedExpressions } from '../../../src/metrics/allowed-expressions.js';
import { ago, showCharts } from '../../support/charts.js';
import {
  cells,
  downloadCsv,
  drawnRows,
  enter,
  expectAccessible,
  failingExpressions,
  header,
  rowNamed,
} from '../../support/lists.js';
import { mcpEvents, tokenEvents } from '../../support/sample-oap.js';
import { texts } from '../../support/dom.js';
import { click, loaded } from '../../support/widgets.js';

const BURST = 'a&b+c/"搜索", <b>x</b>';
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();
const events = [
  ...repeat(9, (n) => mcpEvents(ago(1, { tool: BURST }), { durationMs: 2000, outcome: n < 2 ? 'failed' : 'returned' })),
  ...repeat(100, (n) => mcpEvents(ago((n + 1) / 60, { tool: 'docs/steady' }), { durationMs: 30 })),
  ...repeat(3, () => mcpEvents(ago(2, { tool: 'db/broken' }), { durationMs: 1, outcome: 'failed' })),
  ...mcpEvents(ago(2, { tool: 'db/broken' }), { durationMs: 1, outcome: 'interrupted' }),
  ...mcpEvents(ago(3.5, { tool: 'just/before' })),
];
const show = (attributes = '', options = {}) =>
  showCharts(`<mcp-tool-list from="now-3h" ${attributes}></mcp-tool-list>`, { events, ...options });
const names = ({ data }) => data.rows.map(({ name }) => name);

describe('mcp-tool-list', () => {
  it('ranks 100 calls over 100 minutes above 9 in one minute, in three allowed requests', async () => {
    const { widget, requests } = await show('instance="elsewhere"');
    expect(widget.data.rows).to.eql([
      { name: 'docs/steady', calls: 100, failed: 0, durationMs: 3000 },
      { name: BURST, calls: 9, failed: 2, durationMs: 18_000 },
      { name: 'db/broken', calls: 4, failed: 3, durationMs: 4 },
    ]);
    expect(cells(rowNamed(widget, BURST))).to.eql([BURST, '', '9', '2', '18s', '2s']);
    expect(texts(widget, '.subheading')[0]).to.include('all runtimes');
    expect(requests).to.have.length(3);
    const sent = requests.flatMap(({ variables }) => Object.values(variables)).filter((each) => /meter_/.test(each));
    expect(sent).to.have.length(4);
    expect([...allowedExpressions()]).to.include.members(sent);
  });

  it('orders by `sort` and by its headers without asking again', async () => {
    const { widget, requests } = await show('sort="TIME"');
    expect(names(widget)).to.eql([BURST, 'docs/steady', 'db/broken']);
    widget.sort = 'failures';
    expect(names(widget)).to.eql(['db/broken', BURST, 'docs/steady']);
    await widget.updateComplete;
    await click(widget, header(widget, 'Average time'));
    expect(drawnRows(widget).map((row) => cells(row).at(-1))).to.eql(['2s', '30ms', '1ms']);
    expect(requests).to.have.length(3);
    widget.sort = 'speed';
    await loaded(widget);
    expect(widget.error.message).to.include('calls, time, failures');
  });

  it('filters, selects and saves', async () => {
    const { widget, scope } = await show();
    await enter(widget, 'input', 'nothing');
    expect(texts(widget, '.message')).to.eql(['Nothing matches the filter.']);
    await enter(widget, 'input', ' A&B+');
    await click(widget, rowNamed(widget, BURST));
    expect(scope.tool).to.equal(BURST);
    const { lines } = await downloadCsv(widget);
    expect(lines).to.have.length(2);
    expect(lines[1]).to.include('"a&b+c/""搜索"", <b>x</b>",9,2,18000,');
  });

  it('keeps the other numbers when one metric fails', async () => {
    const wrapFetch = failingExpressions((expression) => expression.endsWith('duration'));
    const { widget } = await show('', { wrapFetch });
    expect(cells(rowNamed(widget, BURST)).slice(2)).to.eql(['9', '2', 'Error', 'Error']);
    expect((await downloadCsv(widget)).lines[1]).to.match(/^"docs\/steady",100,0,,.*could not read/);
  });

  it('keeps its rows through a failed reload', async () => {
    const { widget, oap } = await show();
    oap.fault = '403';
    widget.reload();
    await loaded(widget);
    expect(widget.status).to.equal('error');
    expect(drawnRows(widget)).to.have.length(3);
  });

  it('is empty without calls', async () => {
    const { widget } = await show('hide-empty', { events: tokenEvents(ago(1), { input: 1 }) });
    expect([widget.status, widget.offsetHeight]).to.eql(['empty', 0]);
  });

  it('totals 1,000 tools', async () => {
    const many = repeat(1000, (n) => mcpEvents(ago(1, { tool: `s/t${n}` }), { durationMs: n + 1 }));
    const { widget, requests } = await showCharts('<mcp-tool-list sort="time"></mcp-tool-list>', { events: many });
    expect(widget.data.rows).to.eql(
      repeat(1000, (n) => ({ name: `s/t${999 - n}`, calls: 1, failed: 0, durationMs: 1000 - n })),
    );
    expect(texts(widget, '.notes')).to.eql([]);
    const sent = new Set(
      requests.flatMap(({ variables }) => Object.values(variables)).filter((each) => /meter_/.test(each)),
    );
    // The names, three sums, and the one series that shows the sums to be exact.
    expect(sent.size).to.equal(5);
    expect([...allowedExpressions()]).to.include.members([...sent]);
  }).timeout(60_000);

  it('counts a repeated hour once among many tools, and keeps no time apart from none reported', async () => {
    const atMs = Date.parse('2026-10-25T01:30:00Z');
    const calls = (atMs) => [
      ...repeat(120, (n) => mcpEvents({ atMs, service: 'Agent', tool: `s/t${n}` }, { durationMs: 7 })),
      ...mcpEvents({ atMs, service: 'Agent', tool: 'untimed' }).slice(0, 1),
    ];
    for (const callMs of [atMs, atMs - 5 * 86_400_000]) {
      const options = { events: calls(callMs), now: callMs + 3 * 3_600_000, zone: 'Europe/Berlin' };
      const { widget } = await showCharts('<mcp-tool-list service="Agent" from="now-6h"></mcp-tool-list>', options);
      expect(widget.data.rows.filter(({ calls, durationMs }) => calls === 1 && durationMs === 7)).to.have.length(120);
      expect(widget.data.rows.find(({ name }) => name === 'untimed')).to.include({ calls: 1, durationMs: null });
    }
  }).timeout(60_000);

  it('says when OAP may have left tools out', async () => {
    const many = repeat(2001, (n) => mcpEvents(ago(1, { tool: `s/t${n}` })));
    const { widget } = await showCharts('<mcp-tool-list></mcp-tool-list>', { events: many });
    expect(widget.data.rows).to.have.length(2000);
    expect(texts(widget, '.notes').join()).to.include('2,000');
  }).timeout(60_000);

  for (const theme of ['light', 'dark']) {
    it(`has no axe violations in ${theme}`, async () => {
      await expectAccessible((await show(`theme="${theme}" tool="db/broken"`)).widget);
    });
  }
});
