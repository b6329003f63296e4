import { expect, fixture, nextFrame } from '@open-wc/testing';
import { css, LitElement } from 'lit';
import { swatch } from '../../../../components/shared/plot/swatch.js';
import { COLOR_COUNT, PLAIN_LOOK } from '../../../../src/plot/looks.js';
import { Plot } from '../../../../components/shared/plot/plot.js';
import { plotStyles } from '../../../../components/shared/plot/styles.js';
import { yAxis } from '../../../../src/plot/y-axis.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { drag, paintedAt } from '../../../support/charts.js';
import { find } from '../../../support/dom.js';
import { press } from '../../../support/widgets.js';

class PlotHost extends LitElement {
  static styles = [
    plotStyles,
    css`
      :host {
        display: flex;
        width: 600px;
        height: 200px;
        --_warning: #f00;
        --oap-series-1: #00f;
      }
    `,
  ];
  plot = new Plot(this, { isOnScreen: () => true, locale: () => ENGLISH, crash: expect.fail });
  render = () => this.content?.();
}
customElements.define('plot-host', PlotHost);

async function show(content) {
  const host = await fixture('<plot-host></plot-host>');
  host.content = () => content(host.plot);
  host.requestUpdate();
  await host.updateComplete;
  await host.plot.drawn;
  return host;
}

const specOf = (values, more = {}) => ({
  label: 'Context',
  xs: [...values.keys()],
  xRange: [0, values.length - 1],
  xTicks: () => [],
  series: [{ label: 'Main', values, look: PLAIN_LOOK }],
  formatAxis: String,
  formatValue: String,
  describe: (index) => ({ title: `Call ${index}` }),
  ...more,
});

describe('plot', () => {
  it('draws marks, joins gaps on request, and reports picks', async () => {
    const picks = [];
    const more = { joinsGaps: true, marks: [{ x: 2.5, isWarning: true }], onPick: (index) => picks.push(index) };
    const spec = specOf([1, null, null, null, 5], more);
    const host = await show((plot) => plot.render(spec));
    expect(paintedAt(host, [0, 0, 255]).some(({ x }) => Math.abs(x - 0.5) < 0.01)).to.equal(true);
    expect(paintedAt(host, [255, 0, 0])[0].x).to.be.closeTo(0.625, 0.01);
    drag(host, 0.26, 0.26);
    press(host, 'End');
    press(host, 'Enter');
    expect(picks).to.eql([1, 4]);
  });

  it('does not draw again for the same spec', async () => {
    const spec = specOf([1, 2]);
    const host = await show((plot) => plot.render(spec));
    const canvas = find(host, 'canvas');
    host.requestUpdate();
    for (let frame = 0; frame < 3; frame++) await nextFrame();
    expect(find(host, 'canvas')).to.equal(canvas);
  });

  it('chooses round y ticks that hold every value', () => {
    const ticks = (values, more?) => yAxis(specOf(values, more), 170).ticks;
    expect(ticks([3, 870])).to.eql([0, 200, 400, 600, 800, 1000]);
    expect(ticks([1, 2], { isWhole: true })).to.eql([0, 1, 2]);
    expect(ticks([0, null], { isWhole: true, isLog: true })).to.eql([0, 1]);
    expect(ticks([0, 250, 98_000], { isLog: true })).to.eql([0, 100, 1000, 10_000, 100_000]);
    expect(ticks([200], { yIntervals: [1, 30, 60] })).to.eql([0, 60, 120, 180, 240]);
  });

  it('has series colours with a contrast of 3:1 in both themes', async () => {
    const luminance = (color) =>
      color
        .match(/\d+/g)
        .reduce(
          (sum, byte, channel) => sum + [0.2126, 0.7152, 0.0722][channel] * ((byte / 255 + 0.055) / 1.055) ** 2.4,
          0.05,
        );
    const host = await show(() => Array.from({ length: COLOR_COUNT + 1 }, (_, color) => swatch({ color, variant: 0 })));
    host.style.setProperty('--oap-series-1', 'initial');
    const swatches = [...host.shadowRoot.querySelectorAll('.swatch')];
    const shades = () => swatches.map((each) => luminance(getComputedStyle(each).color));
    expect(luminance('255 255 255') / Math.max(...shades())).to.be.above(3);
    host.shadowRoot
      .appendChild(Object.assign(document.createElement('div'), { className: 'dark' }))
      .append(...swatches);
    expect(Math.min(...shades()) / luminance('24 27 32')).to.be.above(3);
  });
});
