import { expect } from '@open-wc/testing';
import '../../../components/cache-share-gauge/define.js';
import { ago, showCharts } from '../../support/charts.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { find, texts } from '../../support/dom.js';

const gauge = (attributes = '') => `<cache-share-gauge ${attributes}></cache-share-gauge>`;
// One large batch at 99% and one small one at 10%, then half and half on the day before.
const events = [
  ...tokenEvents(ago(5), { input: 40, cacheCreation: 59, cacheRead: 9801, output: 7777 }),
  ...tokenEvents(ago(1, { instance: 'b' }), { input: 90, cacheRead: 10 }),
  ...tokenEvents(ago(30), { input: 50, cacheRead: 50 }),
];

describe('cache-share-gauge', () => {
  it("weighs by tokens, and shows OAP's average of batches on request", async () => {
    const { widget } = await showCharts(gauge('time-zone="America/St_Johns"'), { events, zone: '+0800' });
    expect(widget.data).to.eql({ share: 98.11, reportedShare: 54.5 });
    expect(texts(widget, '[part=value], .trend p')).to.eql(['98.1%', 'Over time: lowest 10%, highest 99%']);
    expect(find(widget, '.reported').checkVisibility()).to.equal(false);
    find(widget, '[aria-label=Details]').click();
    expect(find(widget, '.reported').checkVisibility()).to.equal(true);
    expect(texts(widget, '.reported')[0]).to.include('OAP’s own average is 54.5%');
    expect(find(widget, '.dots').getAttribute('d').match(/M/g)).to.have.length(2);
  });

  it('reads one runtime', async () => {
    const { widget } = await showCharts(gauge('instance="b"'), { events });
    expect(widget.data).to.eql({ share: 10, reportedShare: 10 });
  });

  it('tells nothing read from nothing cached', async () => {
    const { widgets } = await showCharts(gauge('from="now-2h"') + gauge(), {
      events: [...tokenEvents(ago(1), { output: 5 }), ...tokenEvents(ago(9), { input: 5 })],
    });
    expect(widgets.map(({ status, data }) => [status, data.share])).to.eql([
      ['empty', null],
      ['ready', 0],
    ]);
    expect(texts(widgets[0], '.body')).to.eql(['No data in this range.']);
  });

  it('compares in percentage points', async () => {
    const { widget } = await showCharts(gauge('compare time-zone="utc"'), { events });
    expect(texts(widget, '.notes')).to.eql([
      '+48.1 pts · 98.1% in Sep 25, 11:30 – Sep 26, 11:30 against 50% in Sep 24, 11:30 – Sep 25, 11:30. Complete hours only.',
    ]);
  });

  it('fits 320 px, and has no axe violations in either theme', async () => {
    const markup = ['light', 'dark'].map((theme) => gauge(`compare theme="${theme}" style="width: 320px"`));
    const { scope, widget } = await showCharts(markup.join(''), { events });
    const body = find(widget, '.body');
    expect([body.scrollWidth, body.scrollHeight]).to.eql([body.clientWidth, body.clientHeight]);
    await expect(scope).to.be.accessible();
  });
});
