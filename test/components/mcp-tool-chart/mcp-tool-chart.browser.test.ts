import { expect } from '@open-wc/testing';
import '../../../components/mcp-tool-chart/define.js';
import { ago, showCharts, totals } from '../../support/charts.js';
import { mcpEvents } from '../../support/sample-oap.js';
import { texts } from '../../support/dom.js';
import { loaded } from '../../support/widgets.js';

const tool = "wiki & docs/find, 'it'";
const events = [
  ...[100, 200, 300].flatMap((durationMs) => mcpEvents(ago(3, { tool }), { durationMs })),
  ...mcpEvents(ago(1, { tool }), { durationMs: 1400, outcome: 'failed' }),
  ...mcpEvents(ago(1, { tool: 'other/tool' }), { durationMs: 9 }),
];

describe('mcp-tool-chart', () => {
  it('waits for a tool, then totals it across all runtimes', async () => {
    const markup = ['', 'outcomes', 'average-time', 'time'].map(
      (metric) => `<mcp-tool-chart metric="${metric}" instance="z"></mcp-tool-chart>`,
    );
    const { scope, widgets, requests } = await showCharts(markup.join(''), { events });
    expect([widgets[0].status, requests.length]).to.eql(['idle', 0]);

    scope.tool = tool;
    await loaded(...widgets);
    expect(widgets.map(totals)).to.eql([
      { calls: 4 },
      { failed: 1, returned: 3 },
      { 'average-time': 500 },
      { time: 2000 },
    ]);
    expect(texts(widgets[0], '.heading')).to.eql([`MCP calls · ${tool}`]);
    expect(texts(widgets[0], '.subheading')[0]).to.include('all runtimes');
    expect(requests).to.have.length(2);
  });
});
