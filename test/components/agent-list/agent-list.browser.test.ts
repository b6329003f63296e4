import { expect } from '@open-wc/testing';
import '../../../components/agent-list/define.js';
import { ago, NOW_MS, showCharts } from '../../support/charts.js';
import {
  activeCell,
  cells,
  downloadCsv,
  drawnRows,
  editingReplies,
  enter,
  expectAccessible,
  failingExpressions,
  header,
  pressKeys,
  rowNamed,
} from '../../support/lists.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { button, find, texts } from '../../support/dom.js';
import { click, loaded } from '../../support/widgets.js';

const ODD = '=R&D + "ops"/a,b <img src=x> 代理';
const events = [
  ...tokenEvents(ago(2), { input: 100, output: 50, cacheRead: 800, cacheCreation: 100 }),
  ...tokenEvents(ago(3, { instance: 'b' }), { input: 3000, cacheRead: 1000 }),
  ...tokenEvents(ago(30), { input: 70_000 }),
  ...tokenEvents(ago(1, { service: ODD }), { input: 1, output: 6 }),
  ...tokenEvents(ago(60, { service: 'Idle' }), { input: 9 }),
];
/** The model has no price, and nothing is compared. */
const NO_COST = { costUsd: null, previousTokens: null, previousCostUsd: null };
const names = ({ data }) => data.rows.map(({ name }) => name);

describe('agent-list', () => {
  it('ranks agents by tokens, with the weighted share and the covered range, in two requests', async () => {
    const { widget, requests } = await showCharts('<agent-list time-zone="utc"></agent-list>', { events });
    expect(widget.data.rows).to.eql([
      { name: 'Agent', tokens: 5050, cacheShare: 36, ...NO_COST },
      { name: ODD, tokens: 7, cacheShare: 0, ...NO_COST },
      { name: 'Idle', tokens: null, cacheShare: null, ...NO_COST },
    ]);
    expect(drawnRows(widget).map(cells)).to.eql([
      ['Agent', '', '5.05K', '36%', '–'],
      [ODD, '', '7', '0%', '–'],
      ['Idle', '', '–', '–', '–'],
    ]);
    expect(find(widget, '.sparkline path').getAttribute('d').match(/M/g)).to.have.length(2);
    expect(texts(widget, '.subheading')).to.eql(['Sep 25, 11:30 – Sep 26, 12:30 · UTC']);
    expect(requests).to.have.length(2);
    expect(find(widget, 'img')).to.equal(null);
  });

  it('sorts by a header, and saves the rows as shown', async () => {
    const { widget } = await showCharts('<agent-list></agent-list>', { events });
    await click(widget, header(widget, 'Tokens'));
    expect(header(widget, 'Tokens').ariaSort).to.equal('ascending');
    const range = '"2026-09-25T11:30:00.000Z","2026-09-26T12:30:00.000Z"';
    expect(await downloadCsv(widget)).to.eql({
      name: 'Agents.csv',
      lines: [
        '"name","tokens","cacheShare","costUsd","previousTokens","previousCostUsd","costEstimated","costIsLowerBound","from","to","error"',
        `"'=R&D + ""ops""/a,b <img src=x> 代理",7,0,,,,"false","true",${range},`,
        `"Agent",5050,36,,,,"false","true",${range},`,
        `"Idle",,,,,,"false","false",${range},`,
      ],
    });
  });

  it('selects for its scope, and highlights instead of filtering', async () => {
    const markup = '<agent-list></agent-list><agent-list of=" Runtimes "></agent-list>';
    const { scope, widgets } = await showCharts(markup, { events });
    const [agents, runtimes] = widgets;
    const picks = [];
    scope.addEventListener('oap-select', ({ detail }) => picks.push(detail));
    await click(agents, rowNamed(agents, 'Agent'));
    await loaded(runtimes);
    expect(runtimes.data.rows).to.eql([
      { name: 'b', tokens: 4000, cacheShare: 25, ...NO_COST },
      { name: 'a', tokens: 1050, cacheShare: 80, ...NO_COST },
    ]);
    await click(runtimes, rowNamed(runtimes, 'a'));
    expect(drawnRows(runtimes).map((row) => row.ariaSelected)).to.eql(['false', 'true']);
    await click(runtimes, button(runtimes, 'All runtimes'));
    await click(runtimes, rowNamed(runtimes, 'b'));
    await click(agents, rowNamed(agents, ODD));
    expect(picks).to.eql([
      { service: 'Agent' },
      { instance: 'a' },
      { instance: '' },
      { instance: 'b' },
      { service: ODD, instance: '' },
    ]);
    expect(names(agents)).to.have.length(3);
  });

  it('is one Tab stop, and sorts and selects by keyboard without the host hearing', async () => {
    const { widget, scope } = await showCharts('<agent-list></agent-list>', { events });
    const heard = [];
    scope.addEventListener('keydown', ({ key }) => heard.push(key));
    expect(find(widget, '[role=grid]').querySelectorAll('[tabindex],button')).to.have.length(0);
    await pressKeys(widget, 'ArrowUp', 'Enter');
    expect(names(widget)).to.eql([ODD, 'Agent', 'Idle']);
    await pressKeys(widget, 'End', 'ArrowUp', 'ArrowRight', 'ArrowRight', ' ', 'x');
    expect(activeCell(widget).textContent.trim()).to.equal('5.05K');
    expect(scope.service).to.equal('Agent');
    expect(heard).to.eql(['x']);
  });

  it('finds a runtime whose history arrived late', async () => {
    const late = tokenEvents(ago(50, { instance: 'late', arrivedMs: NOW_MS }), { input: 4 });
    const markup = '<agent-list of="runtimes" from="now-3d" to="now-2d"></agent-list>';
    const { widget } = await showCharts(markup, { events: late });
    expect(widget.data.rows).to.eql([{ name: 'late', tokens: 4, cacheShare: 0, ...NO_COST }]);
  });

  it('counts the repeated daylight-saving hour once', async () => {
    const at = (time) => ({ atMs: Date.parse(`2026-11-01T${time}Z`), service: 'Agent', instance: 'a' });
    const { widget } = await showCharts('<agent-list></agent-list>', {
      zone: 'America/New_York',
      now: at('12:00').atMs,
      events: [...tokenEvents(at('05:30'), { input: 1 }), ...tokenEvents(at('06:30'), { input: 10 })],
    });
    expect(widget.data.rows[0].tokens).to.equal(11);
  });

  it('lists runtimes when the range starts beside the hour that daylight saving skips', async () => {
    const now = Date.parse('2026-03-08T12:00Z');
    const { widget } = await showCharts('<agent-list of="runtimes" from="2026-03-08T07:00Z"></agent-list>', {
      zone: 'America/New_York',
      now,
      events: tokenEvents({ atMs: now - 60_000, service: 'Agent', instance: 'a' }, { input: 3 }),
    });
    expect(widget.data.rows).to.eql([{ name: 'a', tokens: 3, cacheShare: 0, ...NO_COST }]);
  });

  it('marks a row that failed apart from an idle one, and recovers', async () => {
    let broken = ODD;
    const wrapFetch = failingExpressions((_, { serviceName }) => serviceName === broken);
    const { widget } = await showCharts('<agent-list></agent-list>', { events, wrapFetch });
    expect(widget.status).to.equal('ready');
    expect(widget.data.rows.map(({ tokens, error }) => [tokens, error?.code])).to.eql([
      [5050, undefined],
      [null, 'query-failed'],
      [null, undefined],
    ]);
    expect(cells(rowNamed(widget, ODD)).slice(2)).to.eql(['Error', 'Error', 'Error']);
    expect(texts(widget, '.notes')[0]).to.include('1 row could not be read');
    await expectAccessible(widget);
    broken = undefined;
    await click(widget, button(widget, 'Retry'));
    expect(widget.data.rows[1].tokens).to.equal(7);
  });

  it('is an error when no row can be read, or `of` cannot', async () => {
    const wrapFetch = failingExpressions(() => true);
    const { widgets } = await showCharts('<agent-list></agent-list><agent-list of="x"></agent-list>', {
      events,
      wrapFetch,
    });
    expect(widgets.map(({ error }) => error.code)).to.eql(['query-failed', 'bad-input']);
  });

  it('ranks 1,000 runtimes, with few rows in the DOM and at most four requests in flight', async () => {
    let [inFlight, mostInFlight] = [0, 0];
    const wrapFetch = (fetch) => (url, init) => {
      mostInFlight = Math.max(mostInFlight, ++inFlight);
      return fetch(url, init).finally(() => inFlight--);
    };
    const many = Array.from({ length: 1000 }, (_, n) => tokenEvents(ago(1, { instance: `r${n}` }), { input: n + 1 }));
    const { widget, requests } = await showCharts('<agent-list of="runtimes"></agent-list>', {
      events: many.flat(),
      maxComplexity: 1000,
      wrapFetch,
    });
    expect(widget.data.rows.map(({ tokens }) => tokens)).to.eql(many.map((_, n) => 1000 - n));
    expect(drawnRows(widget).length).to.be.below(40);
    expect(mostInFlight).to.be.at.most(4);
    expect(requests.length).to.be.below(20);
    await enter(widget, 'input', ' R99 ');
    expect(names(widget)).to.have.length(11);
  });

  it('says so when OAP cut the list of runtimes', async () => {
    const wrapFetch = editingReplies((data, { query }) => {
      if (query.includes('listInstances')) data.a0 = Array(5000).fill({ id: 'a', name: 'a' });
    });
    const { widget } = await showCharts('<agent-list of="runtimes" service="Agent"></agent-list>', {
      events,
      wrapFetch,
    });
    expect(texts(widget, '.notes')[0]).to.include('Only 5,000 names');
  });

  for (const theme of ['light', 'dark']) {
    it(`fits 320 px and has no axe violations in ${theme}`, async () => {
      const markup = `<div style="width:320px"><agent-list service="Agent" theme="${theme}"></agent-list></div>`;
      const { widget } = await showCharts(markup, { events });
      const grid = find(widget, '[role=grid]');
      expect(texts(widget, '[role=columnheader]')).to.eql(['Agent', 'Tokens', 'Cache share']);
      expect(grid.scrollWidth).to.equal(grid.clientWidth);
      await expectAccessible(widget);
    });
  }
});
