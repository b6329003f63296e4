import { expect, fixture } from '@open-wc/testing';
import '../../../components/all.js';
import { mcpEvents, tokenEvents } from '../../support/sample-oap.js';
import { ago, showCharts } from '../../support/charts.js';
import { enter, listed } from '../../support/lists.js';
import { button, texts } from '../../support/dom.js';
import { loaded } from '../../support/widgets.js';

const events = [
  ...['m1', 'm2'].flatMap((model) => tokenEvents(ago(1, { model }), { input: 5 })),
  ...tokenEvents(ago(1, { service: 'Other', model: 'm2' }), { input: 7 }),
  ...tokenEvents(ago(60, { instance: 'quiet' }), { input: 1 }),
  ...mcpEvents(ago(1, { tool: 'docs/search' })),
  ...mcpEvents(ago(60, { tool: 'docs/quiet' })),
  ...[...'12345678'].flatMap((digit) => tokenEvents(ago(1, { instance: `box${digit}`, model: 'm1' }), { input: 1 })),
];
const conversations = [listed('one', { title: 'first', from: ago(2).atMs, to: ago(1).atMs })];
const show = (markup, options = {}) => showCharts(markup, { events, conversations, ...options });
const change = async (widget, inputs) => {
  await loaded(Object.assign(widget, inputs));
  await widget.updateComplete;
};

describe('another agent', () => {
  it('shows the series that were hidden, where another range does not', async () => {
    const { widget } = await show('<agent-tokens-chart service="Agent" by="model"></agent-tokens-chart>');
    button(widget, 'm1').dispatchEvent(new MouseEvent('click', { shiftKey: true }));
    await change(widget, { from: 'now-12h' });
    expect(texts(widget, '.legend [aria-pressed=false] bdi')).to.deep.equal(['m2']);
    await change(widget, { service: 'Other' });
    expect(texts(widget, '.legend [aria-pressed=true] bdi')).to.deep.equal(['m2']);
  });

  for (const [tag, attributes] of [
    ['agent-list', 'of="runtimes"'],
    ['conversation-list', ''],
  ]) {
    it(`clears the filter of ${tag}`, async () => {
      const { widget } = await show(`<${tag} service="Agent" ${attributes}></${tag}>`);
      const { length } = widget.data.rows;
      await enter(widget, 'input', 'zzz');
      expect(widget.data.rows).to.deep.equal([]);
      await change(widget, { service: 'Other' });
      await change(widget, { service: 'Agent' });
      expect(widget.data.rows).to.have.length(length);
    });
  }
});

describe('a name that OAP does not know', () => {
  for (const [tag, name, typed, quiet, code, meant] of [
    ['agent-tokens-chart', 'instance', 'Quiet', 'quiet', 'unknown-runtime', 'quiet'],
    ['cache-share-gauge', 'instance', 'Quiet', 'quiet', 'unknown-runtime', 'quiet'],
    ['conversation-list', 'instance', 'Quiet', 'quiet', 'unknown-runtime', 'quiet'],
    ['mcp-tool-chart', 'tool', 'docs/serch', 'docs/quiet', 'unknown-tool', 'docs/search'],
  ]) {
    it(`is an error in ${tag}, where a quiet one is empty`, async () => {
      const { widget } = await show(`<${tag} service="Agent" ${name}="${typed}"></${tag}>`);
      expect(widget.error?.code).to.equal(code);
      expect(widget.error.message).to.include(`“${typed}”`).and.include(`“${meant}”`);
      await change(widget, { [name]: quiet });
      expect(widget.status).to.equal('empty');
    });
  }

  it('is not looked for when any widget has data for it', async () => {
    const bodies = [];
    const wrapFetch = (fetch) => (url, init) => (bodies.push(init.body), fetch(url, init));
    const { widgets } = await show(
      '<oap-scope service="Agent" instance="a"><agent-metric-chart metric="commits"></agent-metric-chart><agent-tokens-chart></agent-tokens-chart></oap-scope>',
      { wrapFetch },
    );
    expect(widgets.map(({ status }) => status)).to.deep.equal(['empty', 'ready']);
    expect(bodies.join()).to.include('execExpression').and.not.include('listInstances');
  });
});

describe('a saved file', () => {
  const failureOf = async (src) => {
    const widget = await fixture('<conversation-insights></conversation-insights>');
    await change(widget, { src });
    expect(widget.error.message).not.to.match(/OAP|gateway|secret/);
    return widget.error;
  };
  const pageFetch = window.fetch;
  afterEach(() => void (window.fetch = pageFetch));

  it('that is cut says so', async () => {
    const { code, message } = await failureOf(
      URL.createObjectURL(new Blob(['{"format":"asz.view","version":"1.0","ta'])),
    );
    expect([code, message]).to.deep.equal([
      'cut-off',
      'The file at src is empty or cut off. Try again, or save the conversation again.',
    ]);
  });

  it('on a server without CORS, or a busy one, names that server', async () => {
    window.fetch = () => Promise.reject(new TypeError('Failed to fetch'));
    expect((await failureOf('http://files.test/a.json?secret')).message).to.match(/files\.test\/a\.json.*CORS/);
    for (const status of [502, 503, 504]) {
      window.fetch = async () => new Response('', { status });
      expect((await failureOf(`http://files.test/${status}.json`)).message).to.include('files.test');
    }
  });
});
