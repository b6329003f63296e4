import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { splitIntoBlocks } from '../../../../src/conversation/content/text-blocks.js';
import { ansiSpans, markHits } from '../../../../src/conversation/content/text-spans.js';

describe('terminal text', () => {
  it('keeps hues and weight, and drops every other code', () => {
    assert.deepEqual(ansiSpans('\x1b]0;title\x07\x1b[2K\x1b[1;91mFAIL\x1b(B\x1b[m \x1b[8mseen\x1b[3'), [
      { text: 'FAIL', classes: 'ansi-red ansi-bold' },
      { text: ' ', classes: '' },
      { text: 'seen', classes: '' },
    ]);
  });

  it('marks a hit that crosses a change of colour', () => {
    const spans = markHits(ansiSpans('ab\x1b[32mcd\x1b[0mef'), (text) => [
      [text.indexOf('bc'), 3],
      [5, 6],
    ]);
    assert.equal(spans.map(({ text, hit }) => (hit ? `[${text}]` : text)).join(''), 'a[b][c]de[f]');
  });
});

describe('splitIntoBlocks', () => {
  for (const [name, text] of Object.entries({
    'one line': `x${'😀'.repeat(50_000)}`,
    'short lines': 'a\n'.repeat(500_000),
    'terminal codes': '\x1b[31mab\x1b[0m'.repeat(20_000),
  })) {
    it(`cuts ${name} into small blocks that lose and break nothing`, () => {
      const blocks = splitIntoBlocks(text);
      assert.equal(blocks.join(''), text);
      assert.ok(blocks.length < 1200);
      assert.ok(blocks.every((block) => block.length <= 8000 && block.isWellFormed() && !/^\[?\d*m/.test(block)));
    });
  }
});
