import { expect } from '@open-wc/testing';
import { chatDocument, tool } from '../../support/chat-document.js';
import { documentOf, step, stream, talk } from '../../support/small-documents.js';
import { all, find, textOf, texts } from '../../support/dom.js';
import { click } from '../../support/widgets.js';
import { expectInView, set, show, stepOf } from './support.js';

const MARKUP = '<img src="/planted" onerror="window.planted=1"><script>window.planted=1</script>![x](/planted)';
const STRUCTURE = ['format', 'version', 'kind', 'role'];

describe('conversation-transcript: odd content', () => {
  it('keeps markup in every string as text', async () => {
    const plant = (key, value) => (typeof value === 'string' && !STRUCTURE.includes(key) ? value + MARKUP : value);
    const planted = JSON.stringify(chatDocument(), plant);
    const widget = await show(JSON.parse(planted), { search: 'img' });
    const ids = [...planted.matchAll(/"id":("(?:[^"\\]|\\.)*"),"kind":"(?!talk|run)/g)].map(([, id]) => JSON.parse(id));
    expect(ids).to.have.length(21);
    for (const id of ids) {
      await set(widget, { step: id });
      expectInView(widget, stepOf(widget, id));
      expect(all(widget, 'img, script, a')).to.eql([]);
    }
    await click(widget, '.subagents');
    expect(texts(widget, '.stream-link .name')[0]).to.equal(`Helper${MARKUP}`);
    expect(window.planted).to.equal(undefined);
    expect(performance.getEntriesByType('resource').filter(({ name }) => name.includes('planted'))).to.eql([]);
  });

  it('shows bare nodes, wrong types, unknown kinds and duplicate ids, with no made-up time', async () => {
    const bare = (kind, id, fields = {}) => ({ id, kind, at: 0, ...fields });
    const steps = [
      bare('message.external', '__proto__'),
      bare('tool', 'twice', { name: 7, text: {}, attrs: { mcp_server: ['x'] }, failed: 'yes' }),
      bare('llm.call', 'twice', { usage: 'lots' }),
      bare('brand.new', 'novel', { text: 'hello', attrs: null }),
      bare('message.assistant', 'last', { state: 'omitted', bytes: 10 }),
    ];
    const widget = await show(documentOf({ talks: [talk('empty', []), talk('t', steps)] }), { step: 'novel' });
    expect(texts(widget, '.line .name')).to.eql(['Tool call', 'Model call', 'brand.new']);
    expect(texts(widget, '.time')).to.eql([]);
    expect(texts(widget, '.talk')).to.eql(['Tokens not reported']);
    expect(textOf(stepOf(widget, 'last'))).to.match(/withh/i);
    await set(widget, { step: '__proto__' });
    expect(find(widget, '.selected').dataset.step).to.equal('__proto__');
  });

  it('leads out of streams that started each other', async () => {
    const child = (name, other) => stream(name, { parent: other, opened_by: [{ step: `in-${other}`, stream: other }] });
    const call = (name) => talk(name, [step('agent.call', `in-${name}`, 1, { stream: name })], { stream: name });
    const streams = [stream('main'), child('a', 'b'), child('b', 'a')];
    const main = talk('t', [step('message.external', 'input', 1, { text: 'Hello' })]);
    const widget = await show(documentOf({ streams, talks: [main, call('a'), call('b')] }), { step: 'in-a' });
    for (let clicks = 0; clicks < 3 && find(widget, '.back'); clicks++) await click(widget, '.back');
    expect(texts(widget, '.said')).to.eql(['Hello']);
  });

  it('stays small with lines of 5 MB', async () => {
    const line = 'x'.repeat(5_000_000);
    const steps = [
      tool('big', 1, { text: line, result: 'ok', name: line }),
      step('message.assistant', 'a', 2, { text: line }),
    ];
    const widget = await show(documentOf({ talks: [talk('t', steps)] }));
    expect(textOf(stepOf(widget, 'big')).length).to.be.below(500);
    expect(all(widget, '*').length).to.be.below(2000);
  });

  it('lays right-to-left text out from the right', async () => {
    const steps = [
      step('message.external', 'q', 1, { text: 'שלום!' }),
      step('message.assistant', 'a', 2, { text: 'مرحبا!\n\nHello' }),
    ];
    const widget = await show(documentOf({ talks: [talk('t', steps)] }));
    const directions = all(widget, '.content-text, .markdown p').map((text) => getComputedStyle(text).direction);
    expect(directions).to.eql(['rtl', 'rtl', 'ltr']);
  });
});
