import { expect } from '@open-wc/testing';
import '../../../components/agent-metric-chart/define.js';
import { ago, colorOf, paintedAt, showCharts, totals } from '../../support/charts.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { texts } from '../../support/dom.js';
import { press } from '../../support/widgets.js';

const chart = (metric, more = '') => `<agent-metric-chart metric="${metric}" ${more}></agent-metric-chart>`;
const report = (hours, metric, value, labels?, instance = 'a') => ({
  ...ago(hours, { instance }),
  metric,
  value,
  labels,
});
const events = [
  ...tokenEvents(ago(1), { input: 10, cacheRead: 30 }),
  ...tokenEvents(ago(2), { cacheCreation: 60 }),
  report(1, 'cost_by_model', 300, { model: 'small' }),
  report(1, 'cost_by_model', 2_500_000, { model: 'large' }),
  report(3, 'cost_by_model', 1, { model: 'large' }),
  report(1, 'active_time', 90_000, { type: 'cli' }),
  report(2, 'active_time', 1500, { type: 'user' }),
  report(1, 'sessions', 2),
  report(2, 'sessions', 3, undefined, 'b'),
  report(12, 'lines_of_code', 30, { type: 'added' }),
  report(12, 'lines_of_code', 10, { type: 'removed' }),
  report(1, 'commits', 4),
  report(1, 'pull_requests', 0),
  report(1, 'edit_decisions', 7, { decision: 'accept' }),
  report(1, 'edit_decisions', 1, { decision: 'reject' }),
];

describe('agent-metric-chart', () => {
  for (const [metric, expected, legend] of [
    ['cache-share', { 'cache-share': 30 }, ['Cache share 30%']],
    ['cost', { large: 2.500001, small: 0.0003 }, ['large $2.50', 'small $0.0003']],
    ['Active Time', { cli: 90, user: 1.5 }, ['User 1.5s', 'CLI 1m 30s']],
    ['sessions', { sessions: 5 }, ['Sessions started 5']],
    ['lines_of_code', { added: 30, removed: 10 }, ['Added 30', 'Removed 10']],
    ['commits', { commits: 4 }, ['Commits 4']],
    ['pull-requests', { 'pull-requests': 0 }, ['Pull requests 0']],
    ['edit-decisions', { accept: 7, reject: 1 }, ['Accepted 7', 'Rejected 1']],
  ]) {
    it(`totals ${metric}`, async () => {
      const { widget } = await showCharts(chart(metric), { events });
      expect(totals(widget)).to.eql(expected);
      expect(texts(widget, '.legend button')).to.eql(legend);
    });
  }

  it('reads one runtime', async () => {
    const { widget } = await showCharts(chart('sessions', 'instance="b"'), { events });
    expect(totals(widget)).to.eql({ sessions: 3 });
  });

  it("shows every digit of a cost, as the agent's own figure", async () => {
    const { widget } = await showCharts(chart('cost'), { events });
    press(widget, 'ArrowDown');
    expect(texts(widget, '.plot-tooltip data')).to.eql(['$0.000001']);
    expect(texts(widget, '.notes')[0]).to.include('agent’s own figure');
  });

  it('stacks counts as bars', async () => {
    const { widget } = await showCharts(chart('lines-of-code'), { events });
    const [added, removed] = ['Added', 'Removed'].map((label) =>
      paintedAt(widget, colorOf(widget, label)).map(({ y }) => y),
    );
    expect(Math.min(...added)).to.be.closeTo(0, 0.02);
    expect(Math.max(...added)).to.be.closeTo(0.75, 0.02);
    expect(Math.max(...removed)).to.be.closeTo(1, 0.02);
  });

  it('explains an absent exporter, or takes no room', async () => {
    const { widgets } = await showCharts(
      chart('cost') + chart('commits', 'hide-empty') + chart('cache-share', 'from="now-5m"'),
      {
        events: tokenEvents(ago(1), { input: 1 }),
      },
    );
    expect(widgets.map(({ status }) => status)).to.eql(['empty', 'empty', 'empty']);
    expect(texts(widgets[0], '.message')[0]).to.include('OpenTelemetry exporter');
    expect(widgets[1].offsetHeight).to.equal(0);
    expect(texts(widgets[2], '.message')).to.eql(['No data in this range.']);
  });
});
