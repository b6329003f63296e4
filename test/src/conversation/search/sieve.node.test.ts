import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { highlightRanges } from '../../../../src/conversation/search/search-terms.js';
import { sieveFor } from '../../../../src/conversation/search/sieve.js';
import { checkProperty } from '../../../support/property.js';

const passes = (search: string, json: string) =>
  sieveFor([search, search.normalize('NFC'), search.normalize('NFD')])(new TextEncoder().encode(json));

const LETTERS = [...'akKsSnuz07 \n\t"\\/<é\u0301\u212a\u017f\u3000配が한𠀀'];
const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(...LETTERS), maxLength });

/** As JSON, with the code units at some places written as `\u` escapes. */
const encode = (value: string, places: number[]) =>
  `"${[...value]
    .map((letter, place) =>
      places.includes(place)
        ? letter.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
        : JSON.stringify(letter).slice(1, -1),
    )
    .join('')}"`;

test('lets through every text that holds the search, however it is spelt and escaped', () => {
  const places = fc.array(fc.nat(30), { maxLength: 3 });
  const respell = fc.constantFrom<(value: string) => string>(
    (value) => value,
    (value) => value.toUpperCase(),
    (value) => value.normalize('NFD'),
    (value) => value.replace(/k/i, '\u212a').replace(/s/i, '\u017f'),
    (value) => value.replace(/\s/g, '\r\n\u00a0'),
  );
  return checkProperty(
    fc.property(text(4), text(30), respell, places, places, (before, search, respell, inner, outer) => {
      const held = before + respell(search);
      fc.pre(highlightRanges(held, search).length > 0);
      assert.ok(passes(search.trim(), encode(held, inner)));
      assert.ok(passes(search.trim(), encode(encode(held, inner), outer)));
    }),
    1000,
  );
});

test('holds back texts without the phrase', () => {
  assert.equal(passes('cache miss', '"the cache did not miss \\u003cb\\u003e"'), false);
  assert.equal(passes('配置', '"文件"'), false);
  assert.equal(passes('überprüft', '"übertrieben"'), false);
});
