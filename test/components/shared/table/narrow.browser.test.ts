import { expect } from '@open-wc/testing';
import '../../../../components/agent-list/define.js';
import '../../../../components/agent-tokens-chart/define.js';
import { ago, drag, showCharts } from '../../../support/charts.js';
import { all, find, texts } from '../../../support/dom.js';
import { activeCell, drawnRows, pressKeys } from '../../../support/lists.js';
import { tokenEvents } from '../../../support/sample-oap.js';
import { until } from '../../../support/wait.js';
import { click, drawn, loaded, reaches } from '../../../support/widgets.js';

const events = [1, 2, 30].flatMap((hours) =>
  ['eu-west-01', 'us-east-01'].flatMap((place) =>
    tokenEvents(ago(hours, { instance: `build-fleet-spot-runner-${place}` }), { input: 5, cacheRead: 50_000 }),
  ),
);
const box = (element) => element.getBoundingClientRect();
const isCut = ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth;

for (const dir of ['ltr', 'rtl']) {
  it(`a narrow ${dir} table shows that it has more columns, and keeps its names in view`, async () => {
    const markup = `<agent-list of="runtimes" compare dir="${dir}" style="width:340px"></agent-list>`;
    const { widget } = await showCharts(markup, { events });
    await drawn(widget);
    const [grid, more] = [find(widget, '[role=grid]'), find(widget, '.table-more')];
    const isInView = (element) => box(element).left >= box(grid).left - 1 && box(element).right <= box(grid).right + 1;
    expect(texts(widget, '[role=columnheader]')).to.include.members(['Tokens', 'Cache share', '%']);
    expect(more.checkVisibility() && isInView(more)).to.equal(true);
    for (let clicks = 0; clicks < 4 && more.checkVisibility(); clicks++) await click(widget, more);
    expect([more.checkVisibility(), isInView(all(widget, '[role=columnheader]').at(-1))]).to.eql([false, true]);

    const name = drawnRows(widget)[0].firstElementChild;
    const [start, end] = name.querySelector('bdi').children;
    expect([isInView(name), isCut(start), isCut(end), end.textContent]).to.eql([true, true, false, 'eu-west-01']);
    await pressKeys(widget, dir === 'ltr' ? 'ArrowRight' : 'ArrowLeft');
    const [pinned, active] = [box(name), box(activeCell(widget))];
    expect(Math.min(pinned.right, active.right) - Math.max(pinned.left, active.left)).to.be.below(5);
  });
}

it('a narrow chart’s table shows numbers beside its times, however long the names', async () => {
  const markup = '<agent-tokens-chart by="runtime" style="width:330px"></agent-tokens-chart>';
  const { widget } = await showCharts(markup, { events });
  await click(widget, '[aria-label="Show as a table"]');
  const [time, tokens] = drawnRows(widget)[0].children;
  expect([isCut(time), isCut(tokens), tokens.innerText]).to.eql([false, false, '50,005']);
  expect(box(tokens).right).to.be.below(box(widget).right);
});

it('a narrow chart in German keeps its title after a zoom, and its plot in an outage', async () => {
  const markup = '<agent-tokens-chart lang="de" style="width:330px"></agent-tokens-chart>';
  const { widget, oap } = await showCharts(markup, { events });
  drag(widget, 0.5, 0.99);
  await loaded(widget);
  oap.fault = 'refused';
  widget.reload();
  await reaches(widget, 'error');
  expect(texts(widget, '.heading')).to.eql(['Tokens nach Typ']);
  expect(box(find(widget, '.heading')).height).to.be.below(25);
  expect(box(find(widget, '.plot')).height).to.be.above(100);
  expect(box(find(widget, '.cause')).width).to.equal(1);
  find(widget, '.banner .info').click();
  await until(() => box(find(widget, '.cause')).width > 200);
});
