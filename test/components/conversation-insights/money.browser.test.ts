import { expect } from '@open-wc/testing';
import '../../../components/conversation-insights/define.js';
import '../../../components/conversation-transcript/define.js';
import '../../../components/evidence-panel/define.js';
import '../../../components/oap-scope/define.js';
import { button, deepText, find, texts } from '../../support/dom.js';
import { sampleGateway } from '../../support/ledgers.js';
import { cells, drawnRows } from '../../support/lists.js';
import { at, BIG, PRICE_TABLE, pricedConversation, SMALL, storedPriced } from '../../support/priced-conversation.js';
import { sampleOap } from '../../support/sample-oap.js';
import { urlOf } from '../../support/small-documents.js';
import { until } from '../../support/wait.js';
import { click, hasStatus, loaded, mount } from '../../support/widgets.js';

const ADDRESS = 'service="A" conversation-instance="i" conversation="c1"';

async function show(
  attributes = '',
  { backend = sampleOap({ conversations: [storedPriced()] }), prices = PRICE_TABLE, status = 'ready' } = {},
) {
  const markup = `<conversation-insights style="width: 900px; height: 600px" ${ADDRESS} ${attributes}></conversation-insights>`;
  return (await mount(markup, { backend, inputs: { prices }, isShown: hasStatus(status) })).widget;
}
const rows = (widget, count) => drawnRows(widget).map((row) => cells(row).slice(0, count));
const notes = (widget) => texts(widget, '[part=notes]').join(' ');
const fileRequests = ({ requests }) => requests.filter(({ route }) => route === 'files').length;

describe('money in conversation-insights', () => {
  it('prices the whole and each talk, ranks by cost, and counts an unfinished call’s input', async () => {
    const widget = await show();
    expect(widget.data.costUsd).to.be.closeTo(2.10116, 1e-9);
    expect(widget.data).to.deep.include({
      usage: { in: 500, out: 21_700, cache_read: 99_600, cache_write: 95_600 },
      isLowerBound: true,
      callsWithoutUsage: 0,
      unpriced: [],
    });
    // Without cache reads the second talk has more tokens: 83,800 against 34,000.
    expect(rows(widget, 4)).to.eql([
      ['Write it', '≈ $1.32', '≈ 62.8%', '44,000'],
      ['Check it', '≥ ≈ $0.78', '≈ 37.2%', '≥ 173,400'],
    ]);
    expect(notes(widget)).to.include('not a bill').and.include('One-hour cache').and.include('only the input is known');
  });

  it('gives what a miss cost over a hit', async () => {
    // 13,000 tokens were written at $20 that a hit would have read at $1.
    expect(rows(await show('view="misses"'), 3)).to.eql([['Main agent', '≈ $0.25', '33,000']]);
  });

  it('ranks the results of all agents by what re-reading them cost', async () => {
    const widget = await show('view="results"');
    // The subagent's context grew by 9,100, of which its model wrote 100. The logs share the rest 5 to 1.
    expect(rows(widget, 3)).to.eql([
      ['Read · notes.md', '≈ $0.04', '≈ 2,000'],
      ['Read · big.log', '< $0.001', '≈ 7,500'],
      ['Read · small.log', '< $0.001', '≈ 1,500'],
    ]);
    expect(widget.data.largestResults).to.eql([
      { step: 'big.log', bytes: 30_000 },
      { step: 'notes.md', bytes: 8000 },
      { step: 'small.log', bytes: 6000 },
    ]);
  });

  it('covers only the excerpt', async () => {
    const widget = await show(`since="${at(4002)}" until="${at(4004)}"`);
    expect(widget.data.costUsd).to.be.closeTo(0.081, 1e-9);
    expect(widget.data).to.deep.include({ modelCalls: 1, failedTools: 1, cacheMisses: [], isLowerBound: false });
    expect(widget.data.largestResults.map(({ step }) => step)).to.eql(['big.log', 'small.log']);
    await click(widget, find(widget, '[role=gridcell]'));
    expect(widget.step).to.equal('look');
  });

  it('names an unpriced model, shows no money with prices="none", and names a bad entry', async () => {
    const partly = await show('until="spawn" since="plan"', { prices: { models: [PRICE_TABLE.models[1]] } });
    expect(partly.data).to.deep.include({ costUsd: null, unpriced: [BIG] });
    expect(notes(partly)).to.include(BIG);
    const off = await show('', { prices: 'none' });
    expect([off.data.costUsd, off.shadowRoot.textContent.includes('$')]).to.eql([null, false]);
    const bad = await show('', { prices: { models: [{ model: SMALL, per_million: { in: -1 } }] }, status: 'error' });
    expect(bad.error.message).to.include(SMALL);
  });

  it('reads large files only on request', async () => {
    const backend = sampleOap({ conversations: [storedPriced({ padding: 'x'.repeat(430_000) })] });
    const widget = await show('', { backend });
    expect([widget.data.costUsd, widget.data.callsWithoutUsage, fileRequests(backend)]).to.eql([null, 1, 0]);
    button(widget, 'Read 4.3').click();
    await until(() => widget.data.costUsd);
    expect(widget.data.costUsd).to.be.closeTo(2.10116, 1e-9);
  });

  it('offers Retry when the files fail, and keeps the tokens', async () => {
    const backend = sampleOap({ conversations: [storedPriced()] });
    backend.oap.fault = { name: '500', route: 'files' };
    const widget = await show('', { backend });
    expect(widget.data.usage.out).to.equal(21_700);
    backend.oap.fault = undefined;
    button(widget, 'Retry').click();
    await until(() => widget.data.costUsd);
  });

  it('gets the same figures from the gateway, and then downloads no file', async () => {
    const backend = sampleGateway({ conversations: [storedPriced()] });
    const widget = await show('', { backend });
    expect(widget.data).to.eql((await show()).data);
    expect(backend.asked).to.eql(['view', 'ledger']);
  });

  it('prices a saved file by the models on its nodes, with long-context rates for each call', async () => {
    const { document } = pricedConversation({ isEarly: true });
    const [short, , long] = document.talks[0].children[0].children;
    Object.assign(short, { model: 'claude-sonnet-4-5', usage: { in: 150_000 } });
    Object.assign(long, { model: 'claude-sonnet-4-5', usage: { in: 250_000 } });
    const widget = await show('', { prices: '' });
    widget.src = urlOf(document);
    await loaded(widget);
    // Anthropic lists $3 for a million input tokens, and $6 above a context of 200,000.
    expect(widget.data.costUsd).to.be.closeTo(0.45 + 1.5, 1e-9);
  });
});

describe('the ledger in the other views', () => {
  const showView = async (tag, attributes = '') => {
    const backend = sampleOap({ conversations: [storedPriced()] });
    const markup = `<${tag} style="width: 900px; height: 600px" ${ADDRESS} ${attributes}></${tag}>`;
    return { backend, ...(await mount(markup, { backend, isShown: hasStatus('ready') })) };
  };

  it('names the model in the details, from that call’s file alone', async () => {
    const { widget, backend } = await showView('evidence-panel', 'step="cut-off" tab="details"');
    await until(() => deepText(widget).includes(SMALL));
    expect(texts(widget, '.tiles dd')).to.eql(['0', '–', '40,000', '9,600']);
    expect(backend.requests.flatMap(({ url }) => url.searchParams.getAll('seq'))).to.eql(['2']);
  });

  it('counts an unfinished call’s input in the transcript too', async () => {
    const { widget } = await showView('conversation-transcript');
    await until(() => deepText(widget).includes('At least 83.8K tokens + 89.6K cached'));
  });
});
