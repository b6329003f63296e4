import { expect, nextFrame } from '@open-wc/testing';
import '../../../components/agent-tokens-chart/define.js';
import '../../../components/cache-share-gauge/define.js';
import { ago, colorOf, drag, NOW_MS, paintedAt, point, showCharts, totals } from '../../support/charts.js';
import { downloadCsv } from '../../support/lists.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { button, find, texts } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { loaded, press } from '../../support/widgets.js';

const chart = (attributes = '') => `<agent-tokens-chart ${attributes}></agent-tokens-chart>`;
const CALL = { input: 200, output: 3000, cacheRead: 980_000, cacheCreation: 16_800 };
const everyHour = Array.from({ length: 60 }, (_, hours) => tokenEvents(ago(hours), CALL)).flat();
/** Ten whole buckets on the server's hours. */
const TEN_HOURS = 'from="2026-09-26T00:30Z" to="2026-09-26T10:30Z" time-zone="utc"';

describe('agent-tokens-chart: numbers', () => {
  it('totals yesterday in time-zone, with server and browser in two other zones', async () => {
    // Yesterday in Tokyo is 15:00Z to 15:00Z. The server's hours that overlap it are 14:30Z to 15:30Z.
    const at = (time, input) => tokenEvents({ ...ago(0), atMs: Date.parse(`2026-09-${time}Z`) }, { input });
    const { widget } = await showCharts(chart('from="now-1d/d" to="now-1d/d" time-zone="Asia/Tokyo"'), {
      zone: '+0530',
      events: [
        at('24T14:29', 1),
        at('24T14:30', 20),
        at('25T03:00', 300),
        at('25T15:29', 4000),
        at('25T15:30', 50_000),
      ].flat(),
    });
    expect(widget.data.range).to.eql({
      fromMs: Date.parse('2026-09-24T14:30Z'),
      toMs: Date.parse('2026-09-25T15:30Z'),
      bucket: 'hour',
    });
    expect(totals(widget)).to.eql({ input: 4320 });
    expect(texts(widget, '.legend button')).to.eql(['Input 4.32K']);
    expect(texts(widget, '.subheading')).to.eql(['Sep 24, 23:30 – Sep 26, 00:30 · Asia/Tokyo · per hour']);
  });

  it('counts the repeated daylight-saving hour once', async () => {
    const at = (time, output) => tokenEvents({ ...ago(0), atMs: Date.parse(`2026-11-01T${time}Z`) }, { output });
    const { widget } = await showCharts(chart('from="now-12h"'), {
      zone: 'America/New_York',
      now: Date.parse('2026-11-01T12:10Z'),
      events: [at('00:20', 1), at('05:20', 20), at('06:20', 300), at('07:20', 4000)].flat(),
    });
    expect(totals(widget)).to.eql({ output: 4321 });
    expect(new Set(widget.data.timesMs).size).to.equal(13);
  });

  it("names day buckets as OAP's days, and says where retention cut the range", async () => {
    const { widget } = await showCharts(chart('from="now-30d"'), { events: everyHour });
    expect(texts(widget, '.subheading')).to.eql(['Sep 12 – 26, 2026 (days in UTC+05:30) · per day']);
    expect(texts(widget, '.notes')).to.eql(['Earlier data is no longer kept.']);
  });

  it('narrows to types, however they are typed', async () => {
    const { widgets } = await showCharts(
      ['input,output', ' Output  INPUT ', '{cache_read, cache write}']
        .map((types) => chart(`by=" Model" types="${types}"`))
        .join(''),
      { events: tokenEvents(ago(1), CALL) },
    );
    expect(widgets.map(totals)).to.eql([{ 'model-a': 3200 }, { 'model-a': 3200 }, { 'model-a': 996_800 }]);
    expect(texts(widgets[1], '.heading')).to.eql(['Tokens by model · Input + Output']);
  });

  it('names a bad attribute, and leaves the other charts alone', async () => {
    const bad = [
      'by="user"',
      'types="input,thinking"',
      'scale="cubic"',
      'from="yesterday"',
      'from="now-600d"',
      'from="now-40d" to="now-30d"',
    ];
    const { widgets } = await showCharts([...bad, ''].map(chart).join(''), { events: everyHour });
    const causes = [
      /by=.*type, source, model/,
      /types=.*cacheRead/,
      /scale=.*log/,
      /from="yesterday"/,
      /500 days/,
      /no longer kept/,
    ];
    causes.forEach((cause, position) => expect(widgets[position].error.message).to.match(cause));
    expect(widgets.at(-1).status).to.equal('ready');
  });

  it('compares with the previous period', async () => {
    const events = [
      ...tokenEvents(ago(3), { input: 150, output: 5 }),
      ...tokenEvents(ago(30), { input: 100, output: 10 }),
    ];
    const { widgets } = await showCharts(
      chart('compare time-zone="utc"') + chart('compare from="now-10d"') + chart('compare="false"'),
      { events },
    );
    expect(texts(widgets[0], '.legend button')).to.eql(['Input 150 +50%', 'Output 5 -50%']);
    expect(texts(widgets[0], '.notes')).to.eql([
      '+40.9% · 155 in Sep 25, 11:30 – Sep 26, 11:30 against 110 in Sep 24, 11:30 – Sep 25, 11:30. Complete hours only.',
    ]);
    expect(widgets[1].data.comparison).to.equal(null);
    expect(texts(widgets[1], '.legend button')).to.eql(['Input 250', 'Output 15']);
    expect(widgets[2].data).not.to.have.property('comparison');
  });

  it('gives the same numbers as a table and as CSV', async () => {
    const model = '=cmd("x")';
    const events = [
      ...tokenEvents(ago(1, { model }), { input: 1234 }),
      ...tokenEvents(ago(2, { model: 'b' }), { input: 0 }),
    ];
    const { widget } = await showCharts(chart('by="model" from="now-5h" to="now-1h+1s" time-zone="utc"'), { events });
    button(widget, 'Show as a table').click();
    await until(() => find(widget, '[role=grid]'), 'no table');
    expect(texts(widget, '[role=row]')).to.eql([
      `Time ${model} b`,
      'Sep 26, 10:30 – 11:30 1,234 –',
      'Sep 26, 09:30 – 10:30 – 0',
    ]);

    const { lines } = await downloadCsv(widget);
    expect(lines[0]).to.equal(`"from","to","'=cmd(""x"") (tokens)","b (tokens)","agent"`);
    expect(lines.slice(-2)).to.eql([
      '"2026-09-26T09:30:00.000Z","2026-09-26T10:30:00.000Z",,0,"Agent"',
      '"2026-09-26T10:30:00.000Z","2026-09-26T11:30:00.000Z",1234,,"Agent"',
    ]);
  });
});

describe('agent-tokens-chart: requests', () => {
  it('four widgets cost two requests with compare, and a reload one', async () => {
    const markup = ['type', 'source', 'model'].map((by) => chart(`compare by="${by}"`)).join('');
    const { widgets, requests } = await showCharts(`${markup}<cache-share-gauge compare></cache-share-gauge>`, {
      events: everyHour,
    });
    expect(requests).to.have.length(2);
    // Three expressions for two periods, and the reported share.
    expect(requests[1].query.match(/execExpression/g)).to.have.length(7);
    widgets.forEach((widget) => widget.reload());
    await loaded(...widgets);
    expect(requests).to.have.length(3);
  });

  it('never lets a slow answer replace a newer one', async () => {
    let held;
    const wrapFetch = (fetch) => async (url, init) => {
      const response = await fetch(url, { ...init, signal: undefined });
      if (init.body.includes('query_source')) await new Promise((resolve) => (held = resolve));
      return response;
    };
    const { widget } = await showCharts(chart(), { wrapFetch, events: tokenEvents(ago(1), { input: 9 }) });
    widget.by = 'source';
    await until(() => held, 'not asked');
    widget.by = 'model';
    await loaded(widget);
    held();
    for (let frame = 0; frame < 10; frame++) await nextFrame();
    expect(totals(widget)).to.eql({ 'model-a': 9 });
    expect(texts(widget, '.legend button')).to.eql(['model-a 9']);
  });

  it('when recreated, is drawn before the next paint without a request', async () => {
    const { scope, requests } = await showCharts(chart(), { events: everyHour });
    scope.innerHTML = chart();
    const widget = scope.firstChild;
    // Resize observers run after a frame's animation callbacks, just before it is painted.
    const painted = await new Promise((resolve) => {
      const observer = new ResizeObserver(() => {
        observer.disconnect();
        resolve(find(widget, 'canvas') && paintedAt(widget, colorOf(widget, 'Input')).length);
      });
      observer.observe(widget);
    });
    expect(painted).to.be.above(100);
    expect(requests).to.have.length(2);
  });
});

describe('agent-tokens-chart: the picture', () => {
  const height = (widget, label) => Math.max(...paintedAt(widget, colorOf(widget, label)).map(({ y }) => y));

  it('keeps every type readable beside 98% cache reads, and says how', async () => {
    const { widget } = await showCharts(chart(), { events: everyHour });
    expect(button(widget, 'Log scale').ariaPressed).to.equal('true');
    const heights = [0, ...['Input', 'Output', 'Cache write', 'Cache read'].map((label) => height(widget, label))];
    heights.slice(1).forEach((each, position) => expect(each - heights[position]).to.be.above(0.1));

    button(widget, 'Cache read').click();
    await until(() => paintedAt(widget, colorOf(widget, 'Cache read')).length === 0);
    expect(button(widget, 'Cache read').ariaPressed).to.equal('false');
    button(widget, 'Output').dispatchEvent(new MouseEvent('click', { shiftKey: true }));
    await until(() => height(widget, 'Output') > 0.9);
    expect(texts(widget, '.legend [aria-pressed=true]')).to.eql(['Output 75K']);
    expect(button(widget, 'Log scale').ariaPressed).to.equal('false');
  });

  it('draws lone values, and nothing across a gap', async () => {
    const events = [1, 2, 3].flatMap((hours) => tokenEvents(ago(hours), { input: hours }));
    const { widget } = await showCharts(chart('from="now-4h" scale="linear"'), { events });
    const quarters = paintedAt(widget, colorOf(widget, 'Input')).map(({ x }) => 4 * x);
    expect([...new Set(quarters.map(Math.round))].sort()).to.eql([1, 2, 3]);
    expect(quarters.every((quarter) => Math.abs(quarter - Math.round(quarter)) < 0.04)).to.equal(true);
  });

  it('draws reported zeros on the baseline, on either scale', async () => {
    const { widgets } = await showCharts(chart('scale="log"') + chart(), { events: tokenEvents(ago(1), { input: 0 }) });
    for (const widget of widgets) expect(height(widget, 'Input')).to.be.closeTo(0, 0.03);
  });

  it('keeps 30 models readable, each in the same colour in every chart', async () => {
    const events = Array.from({ length: 30 }, (_, rank) =>
      tokenEvents(ago(rank < 4 ? 20 : 1, { model: `model ${rank}.` }), { input: 1000 - rank }),
    ).flat();
    const { widgets } = await showCharts(chart('by="model"') + chart('by="model" from="now-6h"'), { events });
    const colors = Array.from({ length: 30 }, (_, rank) => colorOf(widgets[0], `model ${rank}.`).join());
    expect(new Set(colors.slice(0, 9)).size).to.equal(9);
    expect(new Set(colors.slice(8)).size).to.equal(1);
    expect(colorOf(widgets[1], 'model 5.').join()).to.equal(colors[5]);
    expect(find(widgets[0], '.plot').clientHeight).to.be.above(150);
    press(widgets[0], 'Home');
    press(widgets[0], 'ArrowUp');
    press(widgets[0], 'ArrowUp');
    expect(texts(widgets[0], '.plot-tooltip')[0]).to.match(/model 4\. 996 .* and 19 more$/);
  });

  it("follows the theme and the host's colours", async () => {
    const { widget } = await showCharts(chart('style="--oap-series-2: light-dark(#f0f, #0ff)"'), { events: everyHour });
    expect(paintedAt(widget, [255, 0, 255])).not.to.be.empty;
    widget.theme = 'dark';
    await until(() => paintedAt(widget, [0, 255, 255]).length > 0);
  });

  it('is ready off screen without drawing, and draws when it comes into view', async () => {
    const { widget } = await showCharts(chart('style="margin-top: 5000px"'), { events: everyHour });
    expect([widget.status, find(widget, 'canvas')]).to.eql(['ready', null]);
    widget.style.marginTop = '0';
    await until(() => find(widget, 'canvas'), 'not drawn');
  });

  it('shrinks with its box, and still works after a move', async () => {
    const { widget, scope } = await showCharts(chart(), { events: everyHour });
    widget.style.width = '320px';
    await until(() => find(widget, 'canvas').width < 320, 'not resized');
    scope.append(widget);
    await loaded(widget);
    expect(widget.shadowRoot.querySelectorAll('canvas')).to.have.length(1);
    point(widget, 'pointermove', 1);
    expect(texts(widget, '.plot-tooltip')[0]).to.include('Still in progress');
  });

  for (const theme of ['light', 'dark']) {
    it(`has no axe violations in the ${theme} theme`, async () => {
      const markup = ['compare', 'by="model"', 'by="x"', 'instance="none"'].map((more) =>
        chart(`theme="${theme}" ${more}`),
      );
      const { scope, widgets } = await showCharts(markup.join(''), { events: everyHour });
      button(widgets[0], 'Input').click();
      point(widgets[0], 'pointermove', 0.5);
      button(widgets[1], 'Show as a table').click();
      await until(() => find(widgets[1], '[role=grid]'), 'no table');
      await expect(scope).to.be.accessible();
    });
  }
});

describe('agent-tokens-chart: pointer and keys', () => {
  const instant = (time) => Date.parse(`2026-09-26T${time}Z`);

  it('reads and drags over the right buckets in a CSS-scaled parent', async () => {
    const { widget } = await showCharts(`<div style="transform: scale(0.5)">${chart(TEN_HOURS)}</div>`, {
      events: everyHour,
    });
    point(widget, 'pointermove', 0.85);
    expect(texts(widget, '.plot-tooltip')).to.eql([
      'Sep 26, 08:30 – 09:30 Input 200 Output 3,000 Cache read 980,000 Cache write 16,800',
    ]);
    drag(widget, 0.75, 0.25);
    await loaded(widget);
    expect(widget.data.range).to.eql({ fromMs: instant('02:30'), toMs: instant('08:30'), bucket: 'hour' });
  });

  it('shares its cursor and a dragged range within the scope, with a way back', async () => {
    const { widgets, scope } = await showCharts(`${chart()}${chart('by="model"')}<oap-scope>${chart()}</oap-scope>`, {
      events: everyHour,
    });
    const [first, second, apart] = widgets;
    point(first, 'pointermove', 0.5);
    expect(
      [find(second, '.plot-cursor'), find(second, '.plot-tooltip'), find(apart, '.plot-cursor')].map(Boolean),
    ).to.eql([true, false, false]);

    const ranges = [];
    scope.addEventListener('oap-range', ({ detail }) => ranges.push(detail));
    drag(first, 0.93, 0.97);
    await loaded(...widgets);
    expect(ranges).to.eql([{ fromMs: instant('10:30'), toMs: instant('12:30') }]);
    expect(second.data.range).to.eql({ ...ranges[0], bucket: 'minute' });

    button(second, 'Reset zoom').click();
    await loaded(...widgets);
    expect(first.data.timesMs).to.have.length(25);
    expect(ranges[1].toMs).to.be.closeTo(NOW_MS, 30_000);
    expect(button(second, 'Reset zoom')).to.equal(undefined);
  });

  it('leaves a chart with its own from alone when the scope is dragged', async () => {
    const { widgets } = await showCharts(chart() + chart('from="now-3h"'), { events: everyHour });
    drag(widgets[0], 0.1, 0.3);
    await loaded(...widgets);
    expect([widgets[1].status, widgets[1].to]).to.eql(['ready', '']);
  });

  it('takes neither a click nor a prevented drag for a zoom', async () => {
    const { widget, scope } = await showCharts(chart(), { events: everyHour });
    drag(widget, 0.5, 0.501);
    scope.addEventListener('oap-range', (event) => event.preventDefault());
    drag(widget, 0.2, 0.6);
    expect([widget.status, widget.from]).to.eql(['ready', '']);
  });

  it('can be read, zoomed and reset by keyboard, and keeps the focus', async () => {
    const { widget } = await showCharts(chart(`${TEN_HOURS} types="input"`), { events: everyHour });
    find(widget, '.plot').focus();
    press(widget, 'Home');
    press(widget, 'ArrowRight');
    expect(find(widget, '.plot').ariaValueText).to.equal('Sep 26, 01:30 – 02:30; Input: 200');
    expect([press(widget, 'a'), press(widget, 'ArrowLeft', { altKey: true })]).to.eql([true, true]);

    press(widget, 'ArrowRight', { shiftKey: true });
    press(widget, 'Enter');
    await loaded(widget);
    expect(widget.data.range).to.eql({ fromMs: instant('01:30'), toMs: instant('03:30'), bucket: 'minute' });
    expect(widget.shadowRoot.activeElement).to.equal(find(widget, '.plot'));
    press(widget, 'Backspace');
    await loaded(widget);
    expect(widget.data.timesMs).to.have.length(10);
  });
});
