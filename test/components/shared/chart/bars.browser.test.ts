import { expect } from '@open-wc/testing';
import '../../../../components/agent-tokens-chart/define.js';
import { ago, drag, point, showCharts, totals } from '../../../support/charts.js';
import { all, button, find, texts } from '../../../support/dom.js';
import { tokenEvents } from '../../../support/sample-oap.js';
import { until } from '../../../support/wait.js';
import { click, loaded } from '../../../support/widgets.js';

const RUNNER = 'build-fleet-eu-central-1-spot-large-memory-optimised-runner-';
const events = Array.from({ length: 90 }, (_, hours) => [
  ...tokenEvents(ago(hours, { instance: `${RUNNER}01` }), { input: 100 }),
  ...tokenEvents(ago(hours, { instance: `${RUNNER}02` }), { input: 1 }),
]).flat();

it('stacks parts at a step that suits the width, and leaves the numbers as OAP has them', async () => {
  // 72 hours, which start and end two hours past a multiple of three.
  const { widget } = await showCharts(
    `<agent-tokens-chart by="runtime" from="2026-09-23T02:00Z" to="2026-09-26T02:00Z" time-zone="utc"
      style="width:330px"></agent-tokens-chart>`,
    { events, zone: '+0000' },
  );
  const step = () => texts(widget, '.subheading')[0].split(' · ').at(-1);
  const readAt = (share) => (point(widget, 'pointermove', share), find(widget, '.plot').ariaValueText);
  expect(step()).to.equal('per 3 hours');
  expect(readAt(0.01)).to.equal(`Sep 23, 02:00 – 03:00; ${RUNNER}01: 100; ${RUNNER}02: 1; Total: 101`);
  expect(readAt(0.016)).to.equal(`Sep 23, 03:00 – 06:00; ${RUNNER}01: 300; ${RUNNER}02: 3; Total: 303`);
  expect(readAt(0.99)).to.match(/^Sep 26, 00:00 – 02:00;.* Total: 202$/);
  expect(Object.values(totals(widget))).to.eql([7200, 72]);
  expect(widget.data.timesMs).to.have.length(72);

  const [start, end] = all(widget, '.legend bdi')[1].children;
  expect([start.scrollWidth > start.clientWidth, end.scrollWidth > end.clientWidth]).to.eql([true, false]);
  expect(end.textContent).to.equal('02');

  for (const label of ['Log scale', 'Show as a table']) {
    await click(widget, button(widget, label));
    await until(() => step() === 'per hour', label);
    await click(widget, button(widget, label));
    await until(() => step() === 'per 3 hours', label);
  }

  drag(widget, 0.03, 0.99);
  expect([widget.from, widget.to]).to.eql(['2026-09-23T03:00:00.000Z', '2026-09-26T02:00:00.000Z']);
  await loaded(widget);
  widget.style.width = '700px';
  await until(() => step() === 'per hour');
});
