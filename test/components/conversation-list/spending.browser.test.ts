import { expect } from '@open-wc/testing';
import '../../../components/conversation-insights/define.js';
import '../../../components/conversation-list/define.js';
import '../../../components/oap-scope/define.js';
import { storedFromDocument } from '../../../demo/sample-oap/conversations/stored.js';
import { button, texts } from '../../support/dom.js';
import { sampleGateway } from '../../support/ledgers.js';
import { cells, downloadCsv, drawnRows, expectAccessible, header } from '../../support/lists.js';
import { at, PRICE_TABLE, pricedConversation, SMALL, storedPriced } from '../../support/priced-conversation.js';
import { bytesOf } from '../../support/small-documents.js';
import { pause, until } from '../../support/wait.js';
import { click, hasStatus, mount } from '../../support/widgets.js';

const gatewayWith = (conversations) => sampleGateway({ conversations, now: at(7200) });
const both = () => gatewayWith([storedPriced({ id: 'whole' }), storedPriced({ id: 'early', isEarly: true })]);

function show(backend, attributes = '', inputs = {}, isShown = hasStatus('ready')) {
  const markup = `<conversation-list style="width: 1000px" ${attributes}></conversation-list>`;
  return mount(markup, { backend, inputs: { prices: PRICE_TABLE, ...inputs }, isShown });
}
const figures = ({ data }) =>
  data.rows.map((row) => [row.conversation, row.tokens, row.costUsd && +row.costUsd.toFixed(8), row.failedTools]);
const documentsRead = ({ requests }) => requests.filter(({ route }) => route === 'view').length;

describe('cost in conversation-list', () => {
  it('ranks by cost at the host’s prices, without downloading a document into the page', async () => {
    const backend = both();
    const { widget } = await show(backend, 'sort="cost"');
    expect(figures(widget)).to.eql([
      ['whole', 217_400, 2.10116, 2],
      ['early', 44_000, 1.32, 1],
    ]);
    expect(drawnRows(widget).map((row) => cells(row).slice(1, 4))).to.eql([
      ['≥ ≈ $2.10', '≥ 217K', '2'],
      ['≈ $1.32', '44K', '1'],
    ]);
    expect(new Set(backend.asked)).to.eql(new Set(['graphql', 'spend']));
    expect((await downloadCsv(widget)).lines[2]).to.match(/,44000,1\.32\d*,1,0$/);
    await expectAccessible(widget);
  });

  it('downloads the conversation that the pointer rests on, once, for the view that then shows it', async () => {
    const backend = both();
    const { widget } = await show(backend);
    const downloads = () => backend.asked.filter((route) => route === 'view').length;
    const point = (row, type) => drawnRows(widget)[row].dispatchEvent(new PointerEvent(type));
    const rest = async (row) => (point(row, 'pointerenter'), pause(350));
    await rest(0);
    expect(downloads(), 'with no view to show it').to.equal(0);

    const view = document.createElement('conversation-insights');
    widget.after(view);
    point(1, 'pointerenter');
    point(1, 'pointerleave');
    await rest(0);
    await until(() => downloads() > 0, 'no download');
    drawnRows(widget)[0].click();
    await until(() => view.status === 'ready', 'not shown');
    expect([view.conversation, downloads()]).to.eql([widget.data.rows[0].conversation, 1]);
  });

  it('counts only the range, and agrees with the insights of that part', async () => {
    const backend = both();
    const [from, to] = [at(3), at(4004)];
    const { widget } = await show(backend, 'sort="tokens"', { from, to });
    expect(figures(widget)).to.eql([
      ['whole', 106_800, 1.821, 1],
      ['early', 33_000, 1.07, 0],
    ]);
    const markup = `<conversation-insights conversation="whole" since="${from}" until="${to}"></conversation-insights>`;
    const { data } = (await mount(markup, { backend, inputs: { prices: PRICE_TABLE } })).widget;
    expect([Object.values(data.usage).reduce((a, b) => a + b), +data.costUsd.toFixed(8)]).to.eql([106_800, 1.821]);
  });

  it('applies long-context rates to single calls, and a dated price from its date', async () => {
    const { document } = pricedConversation({ isEarly: true });
    const [first, , second] = document.talks[0].children[0].children;
    const stored = (id, model, inputs) => {
      [first, second].forEach((call, index) => Object.assign(call, { model, usage: { in: inputs[index] } }));
      const summary = { ...document.summary, talks: 1, steps: 3, streams: 1, segments: 1, unresolved: 0 };
      return storedFromDocument(bytesOf({ ...document, conversation: id, summary }), { service: 'A', instance: 'i' });
    };
    const backend = gatewayWith([
      stored('short', 'claude-sonnet-4-5', [150_000, 150_000]),
      stored('long', 'claude-sonnet-4-5', [150_000, 250_000]),
      stored('dated', 'own', [100_000, 100_000]),
      stored('unknown', 'mystery', [1, 1]),
    ]);
    const own = (rate, from?) => ({ model: 'own', from, per_million: { in: rate, out: 0 } });
    const prices = { models: [own(1), own(2, new Date(at(2)).toISOString())] };
    const { widget } = await show(backend, 'sort="cost"', { prices });
    // Anthropic lists $3 for a million input tokens, and $6 above a context of 200,000.
    expect(figures(widget).map(([id, , usd]) => [id, usd])).to.eql([
      ['long', 1.95],
      ['short', 0.9],
      ['dated', 0.3],
      ['unknown', null],
    ]);
    expect(texts(widget, '[part=notes]')[0]).to.include('left out: mystery');
  });

  it('marks a cost that leaves out a model, and shows none with prices="none"', async () => {
    const partly = (await show(both(), 'sort="cost"', { prices: { models: [PRICE_TABLE.models[0]] } })).widget;
    expect(partly.data.rows[0]).to.include({ isLowerBound: true });
    expect([figures(partly)[0][2], texts(partly, '[part=notes]')[0].includes(SMALL)]).to.eql([1.99, true]);
    const off = (await show(both(), 'sort="cost"', { prices: 'none' })).widget;
    expect([header(off, 'Cost'), figures(off)[0]]).to.eql([undefined, ['whole', 217_400, null, 2]]);
  });

  it('measures what is in view until the reader sorts, says while that is partial, and then needs one request', async () => {
    const backend = gatewayWith(Array.from({ length: 60 }, (_, n) => storedPriced({ id: `c${n}`, isEarly: n !== 59 })));
    const { widget } = await show(backend);
    const inView = drawnRows(widget).length;
    await until(() => widget.data.rows.filter(({ tokens }) => tokens).length >= inView);
    await pause(50);
    expect(documentsRead(backend)).to.equal(inView).and.be.below(40);

    header(widget, 'Cost').click();
    await widget.updateComplete;
    expect(texts(widget, '[part=progress]')).to.eql([`Partial ranking: ${inView} of 60 conversations measured.`]);
    await until(() => widget.data.rows.every(({ tokens }) => tokens) && texts(widget, '[part=progress]').length === 0);
    expect(cells(drawnRows(widget)[0])[0]).to.equal('Title of c59');

    backend.asked.length = 0;
    await show(backend, 'sort="tokens"');
    expect([documentsRead(backend), backend.asked.filter((route) => route === 'spend').length]).to.eql([60, 1]);
  });

  it('shows a conversation that cannot be measured as failed, and retries', async () => {
    const backend = both();
    backend.oap.fault = { name: '500', route: 'view' };
    const { widget } = await show(backend, 'sort="cost"');
    expect(cells(drawnRows(widget)[0])[1]).to.equal('Error');
    expect(texts(widget, '[part=progress]')[0]).to.include('Partial ranking: 0 of 2');
    backend.oap.fault = undefined;
    button(widget, 'Retry').click();
    await until(() => widget.data.rows.every(({ tokens }) => tokens));
  });

  it('lists all agents together, and opens a row under its own agent', async () => {
    const backend = gatewayWith([storedPriced({ id: 'early', isEarly: true }), storedPriced({ service: 'B' })]);
    const inputs = `service="*" prices='${JSON.stringify(PRICE_TABLE)}'`;
    const markup = `<oap-scope ${inputs}><conversation-list sort="cost"></conversation-list><conversation-insights></conversation-insights></oap-scope>`;
    const { widgets } = await mount(markup, { backend, isShown: ({ status }) => /ready|idle/.test(status) });
    const [list, insights] = widgets;
    expect(list.data.rows.map(({ service }) => service)).to.eql(['B', 'A']);
    await click(list, drawnRows(list)[0]);
    await until(() => insights.status === 'ready' || insights.error);
    expect(insights.error?.message).to.equal(undefined);
    expect(insights.data.costUsd).to.be.closeTo(2.10116, 1e-9);
  });
});
