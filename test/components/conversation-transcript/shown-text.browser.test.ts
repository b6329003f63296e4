import { expect, fixture } from '@open-wc/testing';
import '../../../components/evidence-panel/define.js';
import { tool } from '../../support/chat-document.js';
import { documentOf, step, talk, urlOf } from '../../support/small-documents.js';
import { all, find, texts } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { click } from '../../support/widgets.js';
import { set, show, stepOf } from './support.js';

const documentWith = (steps) => documentOf({ talks: [talk('t', steps)] });
const reply = (text, fields = {}) => step('message.assistant', 'reply', 9, { text, ...fields });
const marked = (root) =>
  [...root.querySelectorAll('mark')]
    .map((mark) => mark.textContent)
    .join('')
    .replace(/\s/g, '');
async function panelOf(document, inputs) {
  const panel = await fixture('<evidence-panel></evidence-panel>');
  Object.assign(panel, { src: urlOf(document), step: 'reply', ...inputs });
  await until(() => find(panel, '.card'));
  return panel;
}

describe('conversation-transcript: the text as shown', () => {
  const document = documentWith([
    tool('tool/colour', 1, { text: '{"command":"make"}', result: '\x1b[31mfatal\x1b[0m E42: un\x1b[1mknown\x1b[0m' }),
    tool('tool/json', 2, { text: '{"command":"get\\nlist"}', result: JSON.stringify({ size: 7, log: 'one\n"two"' }) }),
    tool('tool/edit', 3, { name: 'Edit', text: JSON.stringify({ old_string: 'x', new_string: 'up\ndown' }) }),
    reply('Run `sync` **twice**, see [the guide](https://example.com/hidden) first.\n\n```python\npass\n```'),
  ]);

  for (const [search, id, marks, within = '.details'] of [
    ['fatal E42', 'tool/colour', 'fatalE42'],
    ['unknown', 'tool/colour', 'unknown'],
    ['one "two"', 'tool/json', 'one"two"'],
    ['"size": 7', 'tool/json', '"size":7'],
    ['up down', 'tool/edit', 'updown'],
    ['run sync twice, see the guide first', 'reply', 'Runsynctwice,seetheguidefirst', '.said'],
  ]) {
    it(`counts and marks ${search}`, async () => {
      const widget = await show(document, { search, only: id === 'reply' ? '' : 'tools' });
      expect(widget.data.matches).to.equal(1);
      expect(marked(stepOf(widget, id))).to.equal(marks);
      if (!stepOf(widget, id).querySelector(within)) await click(widget, stepOf(widget, id).querySelector('.head'));
      expect(marked(stepOf(widget, id).querySelector(within))).to.equal(marks);
    });
  }

  it('counts nothing that is hidden', async () => {
    const widget = await show(document);
    for (const search of ['tool', 'hidden', 'python', '31m', 'nlist', 'old_string', 'string', '**']) {
      await set(widget, { search });
      expect(widget.data.matches, search).to.equal(0);
    }
  });

  it('has the evidence panel mark a hit across markup', async () => {
    const panel = await panelOf(document, { search: 'run sync twice' });
    expect(marked(panel.shadowRoot)).to.equal('Run`sync`**twice**');
  });

  it('keeps the numbers and plus signs of items', async () => {
    const widget = await show(documentWith([reply('3. a\n7. b\n\n+ c')]));
    expect(all(widget, 'ol li').map(({ value }) => value)).to.eql([3, 7]);
    expect(getComputedStyle(find(widget, 'ul li')).listStyleType).to.equal('"+ "');
  });

  it('says when Copy gives only a preview', async () => {
    const clipped = documentWith([
      step('message.external', 'ask', 1, { text: 'Hi' }),
      reply('x'.repeat(2000), { bytes: 3200 }),
    ]);
    expect(texts(await show(clipped), '.copy')).to.eql(['Copy', 'Copy preview']);
    expect(texts(await panelOf(clipped), '.card .copy')).to.eql(['Copy preview']);
  });
});
