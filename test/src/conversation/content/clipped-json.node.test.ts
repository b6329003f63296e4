import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readClippedJson } from '../../../../src/conversation/content/clipped-json.js';
import { indentJson } from '../../../../src/conversation/content/json-indent.js';
import { checkProperty } from '../../../support/property.js';

/** Nothing is invented: each value read is the original's, or the marked start of one of its strings. */
function assertPartOf(read, original) {
  if (typeof read === 'string' && read !== String(original)) {
    assert.ok(read.endsWith('…') && original.startsWith(read.slice(0, -1)), `${read} starts ${original}`);
    assert.ok(read.isWellFormed());
  } else if (read && typeof read === 'object') {
    for (const [key, value] of Object.entries(read)) assertPartOf(value, original[key]);
  } else assert.equal(String(read), String(original));
}

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'\\"u{}[]:, \n😀d8') }));
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }));
const asciiOnly = (json) => json.replace(/[^\0-~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

describe('readClippedJson', () => {
  it('keeps every finished member and invents nothing, wherever the text is cut', () =>
    checkProperty(
      fc.property(
        fc.array(value, { minLength: 1, maxLength: 4 }),
        fc.boolean(),
        fc.boolean(),
        (values, spaced, ascii) => {
          const members = values.map((member, index) => `"k${index}":${JSON.stringify(member, null, spaced ? 1 : 0)},`);
          const written = ascii ? members.map(asciiOnly) : members;
          const json = `{${written.join('')}"end":[ ]}`;
          const original = JSON.parse(json);
          for (let length = 1; length <= json.length; length++) {
            const read = readClippedJson(json.slice(0, length));
            const finished = written.filter((_, index) => 1 + written.slice(0, index + 1).join('').length <= length);
            assert.ok(Object.keys(read?.value ?? {}).length >= finished.length);
            if (!read) continue;
            assert.equal(read.cut, length < json.length);
            assertPartOf(read.value, original);
          }
        },
      ),
      60,
    ));

  it('never throws', () =>
    checkProperty(
      fc.property(
        fc.constantFrom('{', '[', '{"a":'),
        text,
        (start, rest) => void [readClippedJson(start + rest), indentJson(start + rest)],
      ),
      500,
    ));

  for (const [json, expected] of [
    ['{"a":"x \\u00', { a: 'x …' }],
    ['{"a":"x\\', { a: 'x…' }],
    ['{"a":"\\ud83d', { a: '…' }],
    ['{"a":1,"timeout":12', { a: 1 }],
    ['{"a":[ ],"b":"\\u003c","c', { a: [], b: '<' }],
    ['{"id":12345678901234567890}', { id: '12345678901234567890' }],
    ['{"__proto__":"__proto__","b":"y', { ['__proto__']: '__proto__', b: 'y…' }],
  ]) {
    it(`reads ${json}`, () => assert.deepEqual(readClippedJson(json).value, expected));
  }

  it('leaves other text alone, so that none of it is lost', () => {
    for (const other of [
      '',
      'ls',
      '[INFO] done',
      '[1] 4242',
      '{"a":1}\n{"a":2}',
      "{'a': 1}",
      '{"a":1, oops: 2',
      '[1,2 oops',
    ]) {
      assert.equal(readClippedJson(other), undefined, other);
    }
  });
});

describe('indentJson', () => {
  it('indents as JSON.stringify does, and a cut text up to its cut', () =>
    checkProperty(
      fc.property(fc.array(value), fc.nat(), (values, at) => {
        const [json, expected] = [asciiOnly(JSON.stringify(values)), JSON.stringify(values, null, 2)];
        assert.equal(indentJson(json), expected);
        const start = indentJson(json.slice(0, at % json.length));
        if (start) assert.ok(start.endsWith('…') && expected.startsWith(start.slice(0, -1).trimEnd()), start);
      }),
      300,
    ));

  it('keeps numbers and keys as written', () => {
    assert.equal(
      indentJson('{"b":1.10,"1":12345678901234567890,"b":0}'),
      '{\n  "b": 1.10,\n  "1": 12345678901234567890,\n  "b": 0\n}',
    );
  });
});
