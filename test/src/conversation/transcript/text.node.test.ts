import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeReferences, readMarkdown, webUrl } from '../../../../src/conversation/transcript/markdown.js';
import { excerptAround, inputLine, summarizeWork } from '../../../../src/conversation/transcript/summaries.js';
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

test('character references are decoded once', () => {
  assert.equal(decodeReferences('a &amp;lt; &#65;&#x1F600; &nope;'), 'a &lt; A😀 &nope;');
});

test('a call is told by its most telling field, even when its input is cut', () => {
  assert.equal(inputLine('{"description":"List","command":"ls\\n  -la'), 'ls -la…');
  assert.equal(inputLine('{"count":3,"topic":"cats"}'), 'cats');
  assert.equal(inputLine('{}'), '');
  assert.equal(inputLine('\x1b[1mplain\x1b[0m'), 'plain');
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
