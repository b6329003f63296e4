import { expect } from '@open-wc/testing';
import papa from 'papaparse';
import '../../../components/conversation-insights/define.js';
import '../../../components/oap-scope/define.js';
import { AGENTS, CONVERSATIONS, STEPS, storedFromDocument } from '../../../demo/sample-oap/conversations/index.js';
import { sampleOap } from '../../support/sample-oap.js';
import { bytesOf, documentOf, step, stream, talk } from '../../support/small-documents.js';
import { button, find, texts } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click, hasStatus, mount } from '../../support/widgets.js';

const MARKUP = '=1+<img src="x">';
const call = (id, row, usage, fields = {}) => step('llm.call', id, row, { usage, ...fields });
const make = (id, row) =>
  step('tool', id, row, { stream: 'sub', name: 'Bash', text: '{"command":"make"}', failed: true });

const DOCUMENT = documentOf({
  streams: [stream('main'), stream('sub', { label: 'Builder', opened_by: [{ step: 'spawn', stream: 'main' }] })],
  talks: [
    talk(
      't1',
      [call('first', 1, { in: 10, out: 90, cache_write: 4000 }), step('agent.call', 'spawn', 2, { name: 'Agent' })],
      { label: MARKUP },
    ),
    talk(
      't2',
      [call('sub-call', 1, { in: 900 }, { stream: 'sub' }), make('make1', 2), make('make2', 3), make('make3', 4)],
      { stream: 'sub' },
    ),
    talk(
      't3',
      [
        call('rewrite', 3601, { cache_write: 4500 }),
        step('tool', 'read', 3602, { name: 'Read', text: '{"file_path":"big.log"}', result_bytes: 30_000 }),
        call('hit', 3603, { out: 500, cache_read: 4500, cache_write: 10_000 }),
        call('unreported', 3604, undefined),
        call('restart', 3605, { cache_write: 90 }),
      ],
      { label: 'After lunch' },
    ),
  ],
});

async function showFrom(backend, attributes, isShown = hasStatus('ready')) {
  const markup = `<conversation-insights style="width: 780px; height: 560px" ${attributes}></conversation-insights>`;
  return (await mount(markup, { backend, isShown })).widget;
}

const backendWith = (document) =>
  sampleOap({ conversations: [storedFromDocument(bytesOf(document), { service: 'A', instance: 'i' })] });
const ADDRESS = 'service="A" conversation-instance="i" conversation="c1"';
const show = (attributes = '', document = DOCUMENT) => showFrom(backendWith(document), `${ADDRESS} ${attributes}`);
const rows = (widget, cells) =>
  [...widget.shadowRoot.querySelectorAll('.table-body [role=row]')].map((row) =>
    [...row.children].slice(0, cells).map(({ innerText }) => innerText.replace(/\s+/g, ' ').trim()),
  );
const totals = (widget) => texts(widget, '.totals dd').map((text) => text.replace(/\s/g, ' '));

async function choose(widget, position, text) {
  const select = widget.shadowRoot.querySelectorAll('select')[position];
  select.selectedIndex = [...select.options].findIndex((option) => option.text.includes(text));
  select.dispatchEvent(new Event('change'));
  await widget.updateComplete;
}

describe('conversation-insights', () => {
  it('gives totals, misses and loops as data and on screen', async () => {
    const widget = await show();
    expect(widget.data).to.deep.include({
      usage: { in: 910, out: 590, cache_read: 4500, cache_write: 18_590 },
      isLowerBound: true,
      cacheShare: 18.75,
      modelCalls: 6,
      callsWithoutUsage: 1,
      failedTools: 3,
      cacheMisses: [
        { step: 'rewrite', kind: 'rewrite' },
        { step: 'restart', kind: 'restart' },
      ],
      loops: [{ step: 'make1', calls: 3, failures: 3 }],
    });
    expect(totals(widget)).to.deep.equal(['≥ 910', '≥ 18.6K', '≥ 590', '≥ 4.5K', '≈ 18.8%', '6', '1 without usage']);
    expect(texts(widget, '.bounds')[0]).to.include('1 of 6 model calls reported no usage. ≥ means at least.');
  });

  it('marks nothing where every real call reported, unless rounds are missing', async () => {
    const standIn = call('never', 2, undefined, { children: [step('message.synthetic', 'limit', 2)] });
    const talks = [talk('t', [call('only', 1, { in: 10, cache_read: 30 }), standIn], { label: 'Hi' })];
    const exact = await show('', documentOf({ talks }));
    expect(exact.data).to.include({ isLowerBound: false, modelCalls: 1, callsWithoutUsage: 0 });
    expect(totals(exact)).to.deep.equal(['10', '0', '0', '30', '75%', '1']);
    expect(rows(exact, 3)).to.deep.equal([['Hi', '10', '100%']]);
    expect(find(exact, '.bounds')).to.equal(null);

    const partial = await show(
      '',
      documentOf({ talks, summary: { title: 'Test', state: 'incomplete', problems: [] } }),
    );
    expect(partial.data.isLowerBound).to.equal(true);
    expect(rows(partial, 3)).to.deep.equal([['Hi', '≥ 10', '≈ 100%']]);
  });

  it('ranks by what the reader picks, and a row selects its step', async () => {
    const widget = await show();
    expect(rows(widget, 3)).to.deep.equal([
      ['After lunch', '≥ 15,090', '≈ 75.1%'],
      [MARKUP, '5,000', '≈ 24.9%'],
    ]);
    expect(find(widget, 'img')).to.equal(null);
    await choose(widget, 0, 'By subagent');
    await choose(widget, 1, 'Uncached input');
    expect(rows(widget, 2)).to.deep.equal([
      ['Builder', '900'],
      ['Main agent', '≥ 10'],
    ]);
    await click(widget, find(widget, '[role=gridcell]'));
    expect(widget.step).to.equal('sub-call');
  });

  it('shows rewrites and restarts apart, with their facts', async () => {
    const widget = await show('view="Misses"');
    expect(rows(widget, 3)).to.deep.equal([['Main agent', '4,500', '1h']]);
    await click(widget, find(widget, '[role=gridcell]'));
    expect(texts(widget, '.detail')[0]).to.include('read 0 of the 4,000 tokens').and.include('not both captured');
    expect(find(widget, 'select').selectedOptions[0].text).to.match(/≥\s4.5K tokens written/);
    await choose(widget, 0, 'Restarts');
    expect(rows(widget, 3)).to.deep.equal([['Main agent', '90', '1s']]);
  });

  it("plots the context, leads from a jump to its step, and follows the selection's stream", async () => {
    const widget = await show('view="context"');
    expect(find(widget, 'canvas')).to.exist;
    expect(rows(widget, 2)[0]).to.deep.equal(['Read · big.log', '+10,000']);
    await click(widget, find(widget, '[role=gridcell]'));
    expect(widget.step).to.equal('read');
    widget.step = 'make2';
    await until(() => find(widget, 'select').selectedOptions[0].text === 'Builder');
  });

  it('saves exact numbers as CSV, with formulas as text', async () => {
    const widget = await show();
    const { createObjectURL } = URL;
    const blob = await new Promise<Blob>((resolve) => {
      URL.createObjectURL = (made) => (resolve(made), 'javascript:void 0');
      button(widget, 'Download CSV').click();
    }).finally(() => (URL.createObjectURL = createObjectURL));
    const { data } = papa.parse(await blob.text(), { header: true, skipEmptyLines: true });
    expect(data[0]).to.include({ Output: '500', 'Calls without usage': '1', 'Tokens are a lower bound': '1' });
    expect(data[1]).to.include({
      'Tokens are a lower bound': '0',
      'Share is an estimate': '1',
      Talk: `'${MARKUP}`,
      'Cache write': '4000',
      'Model calls': '2',
      Time: '2026-01-05T09:00:01.000Z',
      Step: 'first',
    });
  });

  it('says so when no call reported usage, and still lists tools', async () => {
    const widget = await show('', documentOf({ talks: [talk('t', [make('a', 1)])] }));
    expect(texts(widget, '[part=totals]')).to.deep.equal(['This conversation reports no token usage.']);
    expect(widget.data).to.include({ usage: null, cacheShare: null, failedTools: 1 });
    expect(rows(widget, 3)).to.deep.equal([['Bash', '1', '1']]);
  });

  it('gives no totals for a document that was cut off', async () => {
    const sample = backendWith(DOCUMENT);
    sample.oap.fault = { name: 'cut', route: 'view', afterBytes: bytesOf(DOCUMENT).length - 200 };
    const widget = await showFrom(sample, ADDRESS, hasStatus('error'));
    expect(widget.data).to.include({ usage: null, failedTools: null, cacheMisses: null });
    expect(find(widget, '.totals')).to.equal(null);
  });

  it('names the views when given an unknown one', async () => {
    const widget = await showFrom(backendWith(DOCUMENT), `${ADDRESS} view="cost"`, hasStatus('error'));
    expect(widget.error.message).to.include('tokens, context, misses, tools, loops');
  });

  it("leads to the sample's lunch-break rewrite and its loop in a click each", async () => {
    const widget = await showFrom(
      sampleOap(),
      `service="${AGENTS['claude-code']}" conversation="${CONVERSATIONS.cacheMiss}"`,
    );
    widget.style.cssText = 'width: 480px; height: 460px';
    await click(widget, button(widget, 'cache rewrite'));
    const bottomOf = (element) => element.getBoundingClientRect().bottom;
    await until(() => bottomOf(find(widget, '.detail')) <= bottomOf(widget));
    expect(widget.step).to.equal(STEPS.cacheMiss.rewrite);
    await until(() => find(widget, '.comparison'));
    await click(widget, button(widget, 'Possible loop'));
    expect(widget.step).to.equal(STEPS.cacheMiss.loopStart);
    expect(texts(widget, '[aria-selected=true]')[0]).to.include('Bash');
  });

  for (const theme of ['light', 'dark']) {
    it(`has no axe violations in any view, ${theme}`, async () => {
      const widget = await show(`theme="${theme}" step="rewrite"`);
      for (const view of widget.shadowRoot.querySelectorAll('[data-view]')) {
        await click(widget, view);
        await expect(widget).to.be.accessible();
      }
    });
  }
});
