import { expect, fixture, html } from '@open-wc/testing';
import { render } from 'lit';
import { copyButton } from '../../../../../components/shared/conversation/content/copy-button.js';
import { diffView } from '../../../../../components/shared/conversation/content/diff-view.js';
import { contentStyles } from '../../../../../components/shared/conversation/content/styles.js';
import { outputView, textView } from '../../../../../components/shared/conversation/content/text-view.js';
import { toolInputView } from '../../../../../components/shared/conversation/content/tool-input-view.js';
import { ENGLISH } from '../../../../../src/text/locale.js';
import { until } from '../../../../support/wait.js';

async function show(view) {
  const host = await fixture<HTMLElement>(html`<div></div>`);
  Object.assign(host.style, { height: '300px', width: '600px', overflow: 'auto' });
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [contentStyles.styleSheet];
  render(view, root);
  const texts = (selector) => [...root.querySelectorAll(selector)].map((node) => node.textContent);
  return { host, root, texts };
}

const find = (word) => (text) =>
  [...text.matchAll(new RegExp(word, 'g'))].map(({ index }) => [index, index + word.length]);

describe('content views', () => {
  it('shows cut tool input as fields, with hits marked and markup as text', async () => {
    const view = toolInputView(ENGLISH, 'Bash', '{"command":"echo <b>hi</b>","description":"Say hi to', {
      highlight: find('hi'),
    });
    const { root, texts } = await show(view);
    expect(texts('dt')).to.eql(['command', 'description']);
    expect(texts('dd')).to.eql(['echo <b>hi</b>', 'Say hi to…']);
    expect(texts('mark')).to.eql(['hi', 'hi']);
    expect(root.querySelector('b')).to.equal(null);
  });

  it('shows an edit as a diff', async () => {
    const { texts } = await show(toolInputView(ENGLISH, 'Edit', '{"old_string":"a\\nb","new_string":"a\\nc"}'));
    expect(texts('.diff-sign')).to.eql(['', '-', '+']);
    expect(texts('.diff-code')).to.eql(['a', 'b', 'c']);
  });

  it('indents JSON and leaves other text as it is', async () => {
    expect((await show(outputView('{"a":"\\u003c"}'))).texts('.content-text')).to.eql(['{\n  "a": "<"\n}']);
    expect((await show(outputView('[INFO]  a\n'))).texts('.content-text')).to.eql(['[INFO]  a\n']);
  });

  it('holds all of a 5 MB line in a small DOM', async () => {
    const text = 'abcdefghi '.repeat(500_000);
    const { root, texts } = await show(textView(text));
    await until(() => texts('.content-text')[0] === text, 'all of the text');
    expect(root.querySelectorAll('*').length).to.be.below(700);
  });

  it('colours the end of a long log once it is scrolled to', async () => {
    const { host, root, texts } = await show(textView(`${'\x1b[32mok\x1b[0m a test\n'.repeat(50_000)}\x1b[31mFAILED`));
    await until(() => (host.scrollTo(0, host.scrollHeight), texts('.ansi-red').includes('FAILED')));
    expect(root.querySelectorAll('*').length).to.be.below(2000);
  });

  it('numbers the end of a long diff once it is scrolled to', async () => {
    const lines = Array.from({ length: 20_000 }, (_, index) => `+line ${index + 1}`);
    const { host, root } = await show(diffView([{ newStart: 1, lines }]));
    const last = () => root.querySelector('[data-line="20000"]');
    await until(() => (host.scrollTo(0, host.scrollHeight), last()));
    expect(last().parentElement.querySelector('.diff-code').textContent).to.equal('line 20000');
    expect(root.querySelectorAll('*').length).to.be.below(4000);
  });

  it('says so when the browser refuses to copy', async () => {
    // With no clipboard API and no real click, the copy command is refused.
    Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
    try {
      const { root, texts } = await show(html`${copyButton(ENGLISH, 'text')}`);
      root.querySelector('button').click();
      await until(() => texts('button')[0].includes('Could not copy'));
    } finally {
      delete navigator.clipboard;
    }
  });
});
