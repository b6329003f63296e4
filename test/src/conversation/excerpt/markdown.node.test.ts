import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { marked } from 'marked';
import { excerptOf } from '../../../../src/conversation/excerpt/excerpt.js';
import { conversationMarkdown } from '../../../../src/conversation/excerpt/markdown.js';
import { safeMarkdown } from '../../../../src/conversation/excerpt/safe-markdown.js';
import { chatDocument, tool } from '../../../support/chat-document.js';
import { checkProperty } from '../../../support/property.js';
import { documentOf, read, step, talk } from '../../../support/small-documents.js';

test('messages are quoted, and calls are folded and fenced', async () => {
  const conversation = await read(chatDocument());
  const excerpt = excerptOf(conversation, { since: 'broken', until: 'edit' });
  const markdown = await conversationMarkdown(conversation, excerpt, { zone: 'UTC' });
  assert.match(markdown, /^### Test\n\n\*Excerpt: 3 of 21 steps · /);
  assert.deepEqual(markdown.replace(/ · .*/g, '').trim().split('\n\n').slice(2), [
    '<details><summary><b>Bash</b> <code>run broken</code> (Failed)</summary>',
    '```\ncommand: run broken\n```',
    '**Result**',
    '```\nÜberlauf in parser\n```',
    '</details>',
    '**User**',
    '> And the docs',
    '<details><summary><b>Edit</b> <code>a.ts</code></summary>',
    '```\nfile_path: a.ts\n```',
    '```diff\n-x\n+y\n```',
    '**Result**',
    '```\nok\n```',
    '</details>',
  ]);
});

test('a reply keeps its formatting, and mentions nobody', () => {
  const reply = 'It is **fixed** in `a_b.ts`.\n\n- one\n- [two](<https://example.com/>)\n\n```ts\nlet a;\n```';
  assert.equal(safeMarkdown(reply), reply);
  assert.equal(safeMarkdown('ask @dana about max_tokens'), 'ask `@dana` about max_tokens');
});

test('no content becomes an element, or leaves its block', async () => {
  const signs = ['```', '~~~', '`', '\n', '\n\n', '\r', '    ', '> ', '- ', '\\', '|', '\n|-|-|\n', '*', '_', '!', ' '];
  const markup = ['<img src=x>', '</details>', '<!--', '![a](https://e.com/a)', '[a](javascript:x)', 'https://e.com/'];
  const text = fc.array(fc.constantFrom(...signs, ...markup), { maxLength: 14 }).map((parts) => parts.join(''));
  await checkProperty(
    fc.asyncProperty(text, async (content) => {
      const steps = [
        step('message.assistant', 'a', 1, { text: content }),
        tool('b', 2, { name: content, text: JSON.stringify({ command: content }), result: content }),
        step('message.external', 'c', 3, { text: 'The end' }),
      ];
      const view = documentOf({ summary: { title: content }, talks: [talk('t', steps)] });
      const page = marked.parse(await conversationMarkdown(await read(view))) as string;
      assert.doesNotMatch(page, /<img|<!--|href="javascript/);
      assert.equal(page.split('</details>').length, 2);
      assert.match(page, /<blockquote>\n<p>The end<\/p>\n<\/blockquote>\n$/);
    }),
    400,
  );
});
