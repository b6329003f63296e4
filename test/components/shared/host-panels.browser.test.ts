// What a host that draws its own panels, such as Grafana, needs of the widgets.
import { expect } from '@open-wc/testing';
import '../../../components/all.js';
import { ago, HOUR_MS, point, showCharts, totals } from '../../support/charts.js';
import { find } from '../../support/dom.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { until } from '../../support/wait.js';
import { drawn, settled } from '../../support/widgets.js';

const events = tokenEvents(ago(2), { input: 100 });
const TEN_HOURS = 'from="2026-09-26T02:30Z" to="2026-09-26T12:30Z"';
const START_MS = Date.parse('2026-09-26T02:30Z');

describe('in a host’s own panel', () => {
  it('frameless drops the border, padding and heading, keeps the buttons and the name, and is inherited', async () => {
    const { scope, widgets } = await showCharts(
      '<agent-tokens-chart></agent-tokens-chart><agent-list></agent-list><agent-list frameless="false"></agent-list>',
      { events },
    );
    scope.setAttribute('frameless', '');
    await settled(scope);
    const looks = widgets.map((widget) => [
      getComputedStyle(find(widget, '.frame')).borderTopWidth,
      getComputedStyle(find(widget, '.header')).paddingLeft,
      !!find(widget, '.heading'),
      !!find(widget, '.actions button'),
    ]);
    expect(looks).to.deep.equal([
      ['0px', '0px', false, true],
      ['0px', '0px', false, true],
      ['1px', '12px', true, true],
    ]);
    expect(find(widgets[0], '.frame').ariaLabel).to.equal('Tokens by type');
  });

  it('a chart reports the time under its cursor, and draws a line at the host’s', async () => {
    const { scope, widget } = await showCharts(`<agent-tokens-chart ${TEN_HOURS}></agent-tokens-chart>`, { events });
    const heard = [];
    scope.addEventListener('oap-hover', ({ detail }) => heard.push(detail.atMs));
    point(widget, 'pointermove', 0.21);
    point(widget, 'pointermove', 0.22);
    point(widget, 'pointerleave', 2);
    expect(heard).to.deep.equal([START_MS + 2.5 * HOUR_MS, null]);

    scope.crosshair = START_MS + 7.5 * HOUR_MS;
    await drawn(widget);
    const share = parseFloat(find(widget, '.plot-cursor').style.left) / find(widget, '.plot-area').offsetWidth;
    expect(share).to.be.closeTo(0.75, 0.01);
    scope.crosshair = '';
    await drawn(widget);
    expect(find(widget, '.plot-cursor')).to.equal(null);
    expect(heard).to.have.length(2);
  });

  it('refreshNow() brings new data with no change of status, and lets a refresh under way finish', async () => {
    const signals = [];
    let gate = null;
    const wrapFetch = (fetch) => async (url, init) => {
      if (gate) signals.push(init.signal);
      await gate?.promise;
      return fetch(url, init);
    };
    const { widget, oap } = await showCharts('<agent-tokens-chart></agent-tokens-chart>', { events, wrapFetch });
    const statuses = [];
    widget.addEventListener('oap-status', ({ detail }) => statuses.push(detail.status));
    oap.addEvents(tokenEvents(ago(1), { input: 11 }));
    gate = Promise.withResolvers();
    widget.refreshNow();
    await until(() => signals.length > 0);
    const asked = signals.length;
    widget.refreshNow();
    await drawn(widget);
    expect(signals.map(({ aborted }) => aborted)).to.deep.equal(Array(asked).fill(false));
    gate.resolve();
    await until(() => totals(widget).input === 111);
    expect(statuses).not.to.include('loading');
  });
});
