import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readMarkdown, webUrl } from '../../../../src/conversation/transcript/markdown.js';
import { excerptAround, summarizeWork } from '../../../../src/conversation/transcript/summaries.js';
import { chatDocument } from '../../../support/chat-document.js';
import { read } from '../../../support/small-documents.js';

test('only absolute http(s) URLs are links', () => {
  assert.equal(webUrl('HTTPS://example.com/a b'), 'https://example.com/a%20b');
  const refused = [
    'javascript:alert(1)',
    ' javascript:1',
    'data:text/html,x',
    '/admin',
    '//example.com',
    'http://',
    'mailto:a@b',
  ];
  for (const href of refused) assert.equal(webUrl(href), undefined, href);
});

test('Markdown that is too long or too intricate is left as text', () => {
  assert.equal(readMarkdown('# Hello')[0].type, 'heading');
  for (const text of ['x'.repeat(5_000_000), '>'.repeat(7000), '*a* '.repeat(400)])
    assert.equal(readMarkdown(text), undefined);
});

test('an excerpt starts shortly before the hit', () => {
  assert.equal(excerptAround(`${'a'.repeat(100)}\nNeedle here`, 'needle'), `…${'a'.repeat(23)} Needle here`);
  assert.equal(excerptAround('hay', 'needle'), '');
});

test('work is summed up by tool, failure and time', async () => {
  const conversation = await read(chatDocument());
  const work = ['edit', 'broken', 'ask', 'helper-tool'].map((id) => conversation.indexOf(id));
  const tools = [
    ['Bash', 2],
    ['Edit', 1],
  ];
  assert.deepEqual(summarizeWork(conversation, work), {
    steps: 4,
    tools,
    subagentCalls: 1,
    failures: 2,
    spanMs: 17_000,
  });
});
