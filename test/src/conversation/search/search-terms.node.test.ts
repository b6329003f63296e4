import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shownTexts } from '../../../../src/conversation/content/shown-text.js';
import { highlightRanges, idMatcher, textMatcher } from '../../../../src/conversation/search/search-terms.js';
import { checkProperty } from '../../../support/property.js';

test('an id matches whole, or by a part that tells it apart', () => {
  const id = 'tool/toolu_01Xq7Lm2PzRw';
  for (const search of [id, 'toolu_01Xq7Lm2PzRw', 'xq7lm2']) assert.ok(idMatcher(search)(id), search);
  for (const search of ['tool', 'tool/', 'toolu_01', '01', 'x']) assert.ok(!idMatcher(search)(id), search);
  assert.deepEqual(['msg/1/9', 'msg/1/90'].map(idMatcher('msg/1/9')), [true, false]);
  assert.deepEqual(['tool/s4-run', 'tool/s4-runs'].map(idMatcher('s4-run')), [true, false]);
});

test('a hit is marked across escapes, and once', () => {
  assert.deepEqual(highlightRanges(String.raw`"a\n\"b\" c"`, 'a "b"'), [[1, 9]]);
  assert.deepEqual(highlightRanges(String.raw`ab\nab\t`, 'ab'), [
    [0, 2],
    [4, 6],
  ]);
});

test('the shortcuts for a reply agree with what is shown', () => {
  const parts = [
    'ab',
    'cd',
    '语',
    ' ',
    ' ',
    '\n',
    '`',
    '**',
    '_',
    '\\',
    '&amp;',
    '\n- ',
    '\n2. ',
    '\n```cd\n',
    '[ab](https://cd.example)',
  ];
  const reply = fc.array(fc.constantFrom(...parts), { maxLength: 10 }).map((some) => some.join(''));
  const searches = ['ab', 'cd', 'ab cd', 'abcd', 'b语', 'amp', '2', '*', 'ab_', 'ab ab', '.', '/', '-'];
  const matchers = searches.map((search) => textMatcher(search, shownTexts));
  return checkProperty(
    fc.property(reply, (text) => {
      const shown = shownTexts(text, 'markdown')[0].replace(/\s+/g, ' ');
      assert.deepEqual(
        matchers.map((holds) => holds(text, 'markdown')),
        searches.map((search) => shown.includes(search)),
      );
    }),
    1000,
  );
});
